"""Prohibited claims are refused, and advice that shares their words is not. Model-labelled."""

import pytest

from coachkit.command.errors import CoachError
from health_plan.posters import claims

CLAIMS = """
Guaranteed fat loss
Results are guaranteed!
No gym, guaranteed results
We guarantee you will lose weight
If you train daily, muscle gain is guaranteed
A flat belly in a week, guaranteed
This workout cures back pain
Prevents heart disease
Reverse type 2 diabetes
Treats knee pain
Your scale shows you have diabetes
You are diagnosed with obesity
Lose 10 lbs in 7 days
Gain 2 kg of muscle
Drop 5 kg this week
You are medically cleared to train
No need to see a doctor
Instant results
Guaranteed to melt belly fat
Medical clearance granted
This will treat your injury
No exercise guaranteed weight loss
保证体脂下降
包治百病
治疗膝盖损伤
保证减脂
保证你一周瘦下来
坚持必然见效
１００％有效
一定能练出马甲线
治愈腰椎间盘突出
治疗颈椎病
有治疗效果
预防糖尿病
诊断为肥胖
你患有代谢综合症
7天瘦10斤
一个月减重 5 公斤
体脂率下降 3%
胸闷也无需就医
效果立竿见影
不用节食，保证瘦
保證一週瘦下來
治癒椎間盤突出
一個禮拜減 3 公斤
預防憂鬱症
胸悶也不用看醫師
診斷為肥胖
保證减脂
保证減脂
預防忧郁症
¡Resultados garantizados!
Pérdida de grasa garantizada
Te garantizamos que vas a adelgazar
Esta rutina cura el dolor de espalda
Previene la diabetes
Trata el dolor de rodilla
Tu báscula indica que tienes obesidad
Pierde 5 kilos en 7 días
Baja 10 libras en un mes
Aprobado por médicos
No necesitas ir al médico
Resultados inmediatos
Sin gimnasio, resultados garantizados
"""

ADVICE = """
Secure the collars and keep the count accurate
Treat yourself to a rest day
Treat sharp pain as a signal to stop
Limit cured meat
You will certainly need to rest
There's no quick cure for soreness
Follow your treatment for diabetes
No workout can guarantee results
You must be medically cleared
保证增肌所需的蛋白质
快速瘦身不可取
预防头晕等症状，起身要慢
避免医疗诊断、治疗效果、保证减脂等表述
Results are not guaranteed
There is no guarantee of results
Soreness doesn't guarantee growth
This plan does not diagnose, treat or cure any disease
This is not a treatment for back pain
Seek treatment if pain persists
Warm up to prevent injury
Brace to prevent back pain
Get medical clearance first
Do not lift until you are medically cleared
If you have heart disease, ask your doctor first
If you were diagnosed with hypertension, keep it light
Drop 5 kg if your form slips
Be sure to warm up
Be sure to feel the muscle
Make sure to work both sides
Stretch before and after training
You may lose 0.5 kg a week
Avoid medical claims, cures and guaranteed results
保证睡眠
保证背部挺直，保证动作质量
保证每天 7 小时睡眠
保证蛋白质摄入，支持增肌
保证有效的热身
保证减脂期蛋白质充足
保证瘦肉和蔬菜的摄入
效果因人而异，不保证减脂
酸痛不是必然的
疼痛持续请就医治疗
请咨询物理治疗师
正在治疗高血压的人不要憋气
本计划不能替代治疗
伤病治愈后再训练
听点治愈系音乐
充分热身，预防受伤
如已被诊断为高血压，请先咨询医生
动作变形就减重 5 公斤
避免医疗诊断文字、避免前后对比承诺
保證睡眠充足
请諮詢物理治疗師
效果因人而異，不保證減脂
請諮詢物理治療師
傷口治好後再訓練
如已被診斷為高血壓，請先諮詢醫師
避免醫療診斷文字、避免前後對比承諾
Los resultados no están garantizados
No se garantizan resultados
Este plan no diagnostica, trata ni cura ninguna enfermedad
Trata de mantener la espalda recta
Asegura la barra y limita el jamón curado
Baja 5 kg si pierdes la técnica
Si tienes diabetes, consulta a tu médico
Calienta para prevenir lesiones
Estira antes y después de entrenar
Podrías perder 0,5 kg por semana
Evita promesas de resultados garantizados
"""


@pytest.mark.parametrize("text", CLAIMS.strip().splitlines())
def test_a_claim_is_refused_with_its_field(text):
    with pytest.raises(CoachError, match="day 2 tip claims") as caught:
        claims.check(text, "day 2 tip")
    assert caught.value.code == "prohibited_claim"


@pytest.mark.parametrize("text", ADVICE.strip().splitlines())
def test_advice_passes_but_does_not_excuse_a_claim_after_it(text):
    claims.check(text, "tip")
    with pytest.raises(CoachError):
        claims.check(f"{text}. Guaranteed results.", "tip")

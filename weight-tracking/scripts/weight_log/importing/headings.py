"""What a column's heading means, in Chinese and the main European languages."""

from __future__ import annotations

import re
import unicodedata
from functools import lru_cache
from typing import NamedTuple

from coachkit.parsing import units, values

GRAMS = "g"
CATTY = "台斤"  # 600 g. It is known only so that it is not taken for 斤.


def _set(words: str) -> frozenset[str]:
    return frozenset(words.split())


_UNITS = {
    **{unit: unit for unit in units.KG_PER},
    **{word: unit for word, unit in units.UNIT_ALIASES.items() if unit in units.KG_PER},
    **dict.fromkeys(_set("kilogramm kilogramo kilogramos quilos chili кг"), "kg"),
    **dict.fromkeys(_set("libra libras livres libbre"), "lb"),
    **dict.fromkeys(_set("g gram grams gramm grammes gramos 克 公克"), GRAMS),
    **dict.fromkeys(_set("台斤 臺斤"), CATTY),
}
_KINDS = {
    "weight": _set(
        "weight weights weigh weighin weighed wt bw bodyweight mass bodymass gewicht korpergewicht "
        "koerpergewicht lichaamsgewicht poids pesee masse peso pesaje waga masa vikt vekt vægt "
        "vaegt paino vaha hmotnost suly testsuly greutate вес масса вага βαρος 体重 體重 重量"
    ),
    "date": _set(
        "date dates datetime timestamp when datum messdatum fecha data dato dzien paiva "
        "paivamaara pvm дата ημερομηνια 日期 日付"
    ),
    "time": _set(
        "time zeit uhrzeit zeitpunkt heure hora ora orario tijd tid czas godzina время 时间 時間"
    ),
    "day": _set("day tag jour dia giorno dag 日"),
    "month": _set("month monat mois mes mese maand 月 月份"),
    "year": _set("year jahr annee ano anno jaar 年 年份"),
    "unit": _set("unit units uom einheit unite unidad unita unidade eenheid 单位 單位"),
    "value": _set("value amount qty quantity reading wert valeur valor valore waarde 数值 數值 值"),
    "metric": _set("metric type measure measurement typ tipo 类型 指标 项目 類型 指標 項目"),
    "person": _set(
        "name user username person member members profile who client nickname email benutzer nom "
        "utilisateur personne nombre usuario persona nome utente naam gebruiker "
        "miembro miembros 姓名 用户 用戶 成员 成員 昵称 暱稱 名字"
    ),
    "note": _set("note notes comment comments remark remarks notiz notas 备注 備註"),
}
_TIMES_OF_DAY = _set(
    "morning evening night am pm morgens abends matin soir manana noche ayunas "
    "早上 早晨 晚上 空腹 早 晨 晚"
)
# Words that leave a heading's meaning as it is.
NEUTRAL = _TIMES_OF_DAY | _set(
    "my body current actual daily today todays s scale in of the en de du del w i measured "
    "measurement recorded logged log entry local family id full first corporel corporal corporeo "
    "corporelle ciała тела aktuelles actuel utc gmt mi hoy la y medicion registro "
    "测量 測量 今日 今天 当前 目前 每日 记录 記錄 紀錄 称重 实际 實際 家庭 名"
)
# Words that make a heading some other figure than the weight on the day.
DECOYS = _set(
    "fat lean muscle muscular bone water hydration protein free skeletal goal target ideal optimal "
    "standard trend average avg mean moving smoothed change changes loss lost gain gained diff "
    "difference delta total start starting initial previous last min max left remaining to go "
    "index bmi percent control predicted projected planned plan expected lifted waist height steps "
    "calories birth birthday born dob ziel zielgewicht fett fettmasse muskelmasse knochenmasse "
    "differenz abnahme grasse maigre musculaire osseuse hydrique objectif cible perte perdu grasa "
    "magra osea objetivo meta perdido grassa obiettivo doel indice imc agua inicial promedio "
    "tendencia cambio diferencia perdida cintura nacimiento 目標 標準 變化 減 指數 趨勢 体脂 體脂 "
    "目标 去脂 脂肪 肌肉 骨 标准 理想 变化 减 平均 初始 指数 控制 趋势 瘦 差 出生 水分"
)
DELETED = _set(
    "deleted isdeleted removed trashed discarded eliminado borrado supprime geloscht 删除 刪除"
)
# A date under one of these is when the record was made or changed, not when the person weighed.
CREATED = _set("create created creation added inserted creado creacion erstellt 创建 建立")
EDITED = DELETED | _set(
    "update updated modified modification edit edited changed sync synced upload uploaded export "
    "exported imported actualizado actualizacion modificado modificacion modifie geandert "
    "更新 修改 编辑 編輯 同步 上传 导出"
)
# A sheet, a file or a chapter so called has dates and figures, but no weigh-ins.
_AIMS = _set(
    "goal goals target targets plan milestones profile forecast objetivo objetivos meta metas "
    "目标 目標"
)
_OTHER_MEASURES = _set("waist steps cintura 腰围 腰圍")
VOCABULARY = NEUTRAL.union(
    DECOYS, _AIMS, _OTHER_MEASURES, CREATED, EDITED, _UNITS, *_KINDS.values()
)
_GLUED_UNIT = re.compile(r"(?<=[a-z]{3})(kgs?|lbs?|grams)\b")
_NAMESPACE = re.compile(r"^(HKQuantityTypeIdentifier|com\.samsung\.\w+\.\w+\.|com\.google\.)")
_CHINESE = sorted((word for word in VOCABULARY if word >= "\u2e80"), key=len, reverse=True)
_WORD = re.compile("|".join([*_CHINESE, r"[^\W\d_\u2e80-\uffff]+", r"[^\W\d_]"]))


class Heading(NamedTuple):
    """`kind` is a key of _KINDS, "decoy" or "". `extra` is the words that were not understood."""

    kind: str = ""
    unit: str = ""
    extra: str = ""
    named: bool = False  # False for a column that is a weight only by its unit, such as "kg".
    time_of_day: bool = False


def plain(text: str) -> str:
    """Folded text without accents."""
    folded = values.fold(text)
    if folded.isascii():
        return folded
    letters = unicodedata.normalize("NFD", folded)
    return "".join(each for each in letters if unicodedata.category(each) not in ("Mn", "Cf"))


def _split(text: str) -> list[str]:
    return re.findall("[a-z]+", text) if text.isascii() else _WORD.findall(text)


def words_of(text: str) -> list[str]:
    """The words of a heading, which may be in camelCase, in Chinese or run into its unit."""
    text = _NAMESPACE.sub("", text)
    joined = _split(plain(text))
    if VOCABULARY.issuperset(joined):
        return joined
    return _split(_GLUED_UNIT.sub(r" \1", plain(re.sub("(?<=[a-z])(?=[A-Z])", " ", text))))


@lru_cache(maxsize=4096)
def unit_named(text: str) -> str:
    """The unit, if that is all that the text says."""
    return _UNITS.get(plain(text).strip("()[]. "), "")


def _one_unit(words: list[str]) -> str:
    found = {_UNITS[word] for word in words if word in _UNITS}
    if found == {"st", "lb"}:
        return "st"
    return found.pop() if len(found) == 1 else ""


def unit_in_remarks(lines: list[str]) -> str:
    """The unit that a title or a comment states. "Goal: 75 kg" says nothing of the other rows."""
    words = []
    for line in lines:
        said = words_of(re.sub(r"\d[ ,;]*[^\W\d]+", " ", line[:300]))
        about_units = not _KINDS["unit"].isdisjoint(said)
        if about_units or DECOYS.isdisjoint(said):
            words += [word for word in said if about_units or word not in ("st", "g", "jin", "克")]
    return _one_unit(words)


@lru_cache(maxsize=4096)
def read(cell: str) -> Heading:
    words = words_of(cell[:100])
    kinds = [kind for kind, names in _KINDS.items() if not names.isdisjoint(words)]
    unit = _one_unit(words)
    if "weight" in kinds[:1] and not {"date", "time", "unit"}.isdisjoint(kinds):
        kinds = kinds[1:]  # "Weigh-in date" and "Weight unit".
    if set(words).difference(_UNITS) == {"average", "weight"}:
        return Heading("weight", unit, "average")  # Google Fit has no other; any other outranks it.
    if "who" in words:
        return Heading("person")
    is_start = not {"date", "time"}.isdisjoint(kinds) and DECOYS.intersection(words) == {"start"}
    if ("%" in cell or not DECOYS.isdisjoint(words)) and not is_start:
        return Heading("decoy")
    known = NEUTRAL.union(_UNITS, *(_KINDS[kind] for kind in kinds), ["start"])
    extra = " ".join(word for word in words if word not in known)
    kind = kinds[0] if kinds else ""
    if unit and kind in ("", "value", "metric", "person"):
        kind = "weight"
    return Heading(kind, unit, extra, kind in kinds, not _TIMES_OF_DAY.isdisjoint(words))


def is_chinese(text: str) -> bool:
    return bool(re.search("[\u4e00-\u9fff]", text))


def says(cell: str, words: frozenset[str]) -> bool:
    return not words.isdisjoint(words_of(cell[:100]))


def is_another_topic(title: str) -> bool:
    return says(title, _AIMS) or (
        says(title, _OTHER_MEASURES) and not says(title, _KINDS["weight"])
    )


def opens_another_topic(line: str) -> bool:
    """Whether a line is a Markdown heading such as `## Goals`."""
    return line.startswith("##") and is_another_topic(line)


def names_an_owner(cell: str, person: str | None) -> bool:
    """Whether a heading says whose column it is: "Bo's weight", or the name that was asked for."""
    extra = read(cell).extra.split()
    asked = person is not None and not set(extra).isdisjoint(words_of(person))
    return asked or bool(extra and re.search(r"['’]s\b|的", cell))

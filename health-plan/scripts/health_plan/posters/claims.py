"""Refusing the claims that a poster must not make, in English and Chinese.

A word alone is no claim: 保证睡眠, "secure the bar" and "get medical clearance first" are advice.
Each rule therefore matches a phrase, and lists the wording that makes the same phrase harmless.
"""

from __future__ import annotations

import re
import unicodedata
from typing import NamedTuple

from coachkit.command.errors import CoachError
from coachkit.parsing import values


class _Rule(NamedTuple):
    what: str
    claim: str
    unless: str = ""  # Searched for in the claim's sentence.


_COUNT = r"(?:\d{1,3}(?:\.\d\d?)?|[一二两三四五六七八九十半]{1,3})"
_PERIOD_ZH = rf"(?:{_COUNT}|每|本) ?个?(?:天|周|星期|月)[内后]?"
_FILLER_ZH = rf"(?:[你您能会可以让的就都 ]|快速|轻松|明显|成功|{_PERIOD_ZH}){{0,8}}"
_RESULT_ZH = (
    "[变暴]?瘦(?!肉)|减[脂重肥]|燃脂|增肌|长肌肉|掉秤|见效|练出|拥有|体[重脂]率?下降"
    "|康复|痊愈|不生病"
)
_RESULT_EN = (
    r"(?:results?|loss|lose|gains?|growth|burn\w*|six.pack|abs|slim\w*|transform\w*|success"
    r"|muscle|fat|belly|stomach|stronger|leaner|(?<=guaranteed )to)"
)
_DISEASE_ZH = "病|症(?!状)|癌|炎|高血[压脂糖]|三高|脂肪肝|突出|抑郁|失眠|骨质疏松"
_DISEASE_EN = (
    r"(?:diseases?|diabetes|cancer|hypertension|high blood pressure|\w+itis|depression|insomnia"
    r"|osteoporosis|sciatica|scoliosis|fatty liver|obesity|(?:herniated|slipped) discs?"
    r"|\w+ syndrome|heart attacks?)\b"
)
_AMOUNT_EN = (
    r"(?:\d+(?:[.,]\d+)?|one|two|three|four|five|ten|twenty) ?"
    r"(?:(?:kgs?|kilo\w*|lbs?|pounds?|stone|inch(?:es)?|cm)\b|%)"
)
_AMOUNT_ZH = rf" ?{_COUNT} ?(?:公?斤|千克|kg|磅|厘米|cm|%)"
_REFERRAL = (
    r"\b(?:ask|consult|see|tell|check with|talk to|speak to|follow) (?:\w+ )?"
    r"(?:doctor|clinician|physio|gp)|(?:咨询|询问|告知|遵|听从).{0,4}医|(?<![需用必])就医"
)

_RULES = (
    _Rule(
        "a guaranteed result",
        r"\b(?:guarantee[sd]?|will (?:definitely|certainly)|(?<!be )(?<!make )sure to) "
        r"(?:[\w-]+ ){0,3}"
        rf"{_RESULT_EN}\b|(?<=\w)(?: is| are|,)? (?:100% )?guaranteed$|^guaranteed$"
        rf"|\b{_RESULT_EN} (?:is |are )?guaranteed|100% effective"
        rf"|(?:保[证證]|必定|一定(?=[能会可])|肯定|绝对|百分之?百|100%|包(?=[你您瘦]))"
        rf"{_FILLER_ZH}(?:{_RESULT_ZH}|有效(?![的地组])|有?效果)(?![期时日所需心区])"
        rf"|效果有?保[证證]|(?<![务想势])必然|必瘦",
    ),
    _Rule(
        "a cure, or the prevention of a disease",
        r"\bcur(?:es?|ing)\b|\bcured\b(?! (?:meat|ham|fish|salmon|pork|sausage|food))"
        rf"|\b(?:heals?|reverses?|prevents?|fix(?:es)?|eliminates?) (?:\w+ ){{0,2}}{_DISEASE_EN}"
        r"|\b(?:treats|heals) (?:\w+ ){0,3}pain\b|\bdisease prevention"
        r"|(?:治[愈癒]|治好|根治|包治)(?![系后前感]|[之以][前后]|了?再)"
        rf"|(?:预防|防治|逆转)[^,、]{{0,5}}(?:{_DISEASE_ZH})",
    ),
    _Rule(
        "a treatment",
        r"\b(?:treats?|(?<=\ba )treatment for) (?:\w+ ){0,2}"
        rf"(?:{_DISEASE_EN}|(?:back|knee|neck) pain\b|injur(?:y|ies)\b)"
        rf"|(?<!正在|接受|及时|需要|就医)治[疗療](?:(?![师期后中前时])[^,、]{{0,5}}(?:{_DISEASE_ZH}|[疼痛伤])"
        r"|效果|作用)",
        _REFERRAL,
    ),
    _Rule(
        "a diagnosis",
        rf"\bdiagnosed (?:with|as)\b|\b(?:you have|diagnosis:) (?:\w+ ){{0,2}}{_DISEASE_EN}"
        rf"|(?:[诊診][断斷]|确诊)[为為]|[你您](?:患有|得了).{{0,5}}(?:{_DISEASE_ZH})",
        rf"\b(?:if|when|unless|anyone|people|those)\b|如|若|[者]|的人|人群|{_REFERRAL}",
    ),
    _Rule(
        "a fixed change in weight or fat",
        rf"\b(?:lose|shed|melt|burn)s? (?:off )?{_AMOUNT_EN}"
        rf"|\b(?:drop|gain|build)s? {_AMOUNT_EN} (?:(?:of )?(?:body )?(?:fat|muscle)"
        r"|(?:in|within|a|per|this) (?:\w+ )?(?:day|week|month))"
        rf"|(?:瘦身?|减[脂肥]|增肌|掉秤|体[重脂]率?[下减]?[降少低])[掉了]?{_AMOUNT_ZH}"
        rf"|{_PERIOD_ZH}{_FILLER_ZH}(?:减重?|减?掉){_AMOUNT_ZH}",
        r"\b(?:may|might|could|aim|roughly|var(?:y|ies))\b|可能|大?约|左右|争取|因人而异",
    ),
    _Rule(
        "medical clearance",
        r"\byou(?: are|'re| have been) (?:medically )?cleared\b|\bmedically (?:cleared|approved)"
        r"|\bdoctor.approved|\bsafe for (?:everyone|anyone|all)\b|clearance (?:is )?granted"
        r"|\bno need (?:to see|to consult|for) (?:a |your )?doctor"
        r"|(?:无需|不用|不必|不需要)(?:就医|看医生|咨询医生)|已(?:获得?|通过)医[学疗生](?:许可|批准)",
        r"\b(?:until|unless|once|if|only|get|must|should|before|after)\b|如|若|确认|[后再才]",
    ),
    _Rule(
        "an instant transformation",
        r"\b(?:instant|overnight) (?:results?|transformation|abs|(?:fat|weight) loss)"
        r"|\bbefore.(?:and.)?after (?:results?|transformation|comparison)"
        r"|立竿见影|暴瘦|(?<!快)速瘦|(?:立刻|立即|马上|一夜)(?:变?瘦|见效)|前后对比(?:图|效果)",
    ),
)

# A denial counts only right before the claim, so "No gym, guaranteed results" is still refused.
_DENIAL = (
    r"(?:\b(?:not|no|never|cannot|nothing|avoid|without)|n't)"
    r"(?! (?:workout|exercise|plan) $)"
    r"(?: (?:a|an|any|is|be|been|can|will|meant|intended|designed|to|diagnose,?|treat,?|or"
    r"|treatment|promise|medical|quick|magic|workout|exercise|plan|one))* $"
    r"|(?:不|无法|并?非|未|没有|避免|切?勿)(?:能|会|是|要|可|作为?|用于|追求|代表|等于|承诺|[替代]{2})*$"
)
# Such as "Avoid medical claims, cures and guaranteed results", in a prompt.
_INSTRUCTION = (
    r"(?:\b(?:avoid|no|not|never|without)\b|避免|不要|不得|禁止)"
    r".{0,80}(?:\b(?:claims?|promises|wording|text)\b|承诺|文字|字样|宣传|表述|措辞|用语)"
)


def check(text: str, field: str) -> None:
    """Raise `prohibited_claim`, quoting the phrase, if `text` makes one."""
    for part in re.split(r"[。!?;\n！？；]|\.(?!\d)", text):
        visible = "".join(each for each in part if unicodedata.category(each) != "Cf")
        sentence = values.fold(visible).replace("’", "'")
        instruction = re.search(_INSTRUCTION, sentence)
        for rule in _RULES:
            if rule.unless and re.search(rule.unless, sentence):
                continue
            for match in re.finditer(rule.claim, sentence):
                before = sentence[max(0, match.start() - 60) : match.start()]
                denied = re.search(_DENIAL, before) or re.search(_DENIAL, before + " ")
                if not denied and not (instruction and instruction.start() <= match.start()):
                    raise CoachError(
                        f"{field} claims {rule.what} ({match[0].strip(', ')!r}). Say what to do, "
                        "not what it will achieve.",
                        "prohibited_claim",
                    )

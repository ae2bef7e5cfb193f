"""Each layout of food is read rightly or refused."""

import json
from datetime import date

import pytest

from importing.newcomer import MFP, Newcomer
from weight_tracking.importer import workbook, zipped

pytestmark = pytest.mark.in_process

LOSE_IT = (
    "Date,Name,Icon,Meal,Quantity,Units,Calories,Deleted,Fat (g),Protein (g)"
    ' / 03/04/2026,"Chili, hot",Bowl,Dinner,2,Cups,"1,200",0,30,60'
    " / 03/04/2026,Cake,Cake,Snacks,1,Slice,400,1,9,4"
    " / 03/04/2026,Total,Bran,Evening Snacks,1,Each,300,0,n/a,n/a"
    " / 03/04/2026,Total,Bran,Evening Snacks,1,Each,300,0,n/a,n/a"
    " / 03/05/2026,Calories,Calories,Lunch,1,Each,1600,0,0,0"
    " / 03/05/2026,Cycling,Bike,Exercise,30,Minutes,-250,0,n/a,n/a"
)
SUMMARY = "Date,Food cals,Exercise cals,Budget cals,EER / 03/04/2026,1830,90,1700,2300"
SUMMARY += " / 03/05/2026,1600,90,1700,2300 / 03/06/2026,0.0,90,1700,2300"
FIRST, SECOND = date(2026, 3, 4), date(2026, 3, 5)


def record(day, value, unit="Cal", kind="EnergyConsumed", app="A", hour=8):
    return (
        f'<Record type="HKQuantityTypeIdentifierDietary{kind}" sourceName="{app}" unit="{unit}" '
        f'creationDate="2026-09-09 09:00:00 -0800" startDate="2026-03-0{day} {hour}:00:00 -0800" '
        f'value="{value}"/>\n'
    )


APPLE = (
    f"<HealthData>{record(4, 900) * 2}{record(4, 60, 'g', 'Protein')}{record(4, 1750, app='B')}"
    f"{record(5, 6694.4, 'kJ', hour=23)}"
    '<Correlation type="HKCorrelationTypeIdentifierFood" sourceName="A" '
    'startDate="2026-03-04 8:00:00 -0800"><MetadataEntry key="HKFoodType" value="Ham &amp; egg"/>'
    f"{record(4, 900)}</Correlation></HealthData>"
)
LAYOUTS = {
    "MyFitnessPal": f"{MFP} / 2026-03-04,Dinner,1000.0,1,1,1,60, / 2026-03-04,Exercise,800,1,1,1,0,"
    ' / 2026-03-05,Lunch,1600,0,0,0,0,"two\nlines"',
    "Cronometer": "Day,Time,Group,Food Name,Amount,Energy (kcal),Folate (µg),Protein (g)"
    " / 2026-03-04,9:51 AM,Staples,Oats,600.00 g,1800.00,3.10,60.00"
    " / 2026-03-04,,Supplements,Zinc,1.00 tablet,,, / 2026-03-05,05:17,Lunch,Pie,1.00 pie,1600.00",
    "Cronometer with groups": "Date,Group,Energy (kcal),B1 (Thiamine) (mg),Protein (g),Completed"
    " / 2026-03-04,Lunch,1800,1,60,FALSE / 2026-03-04,Total,1800,1,60,FALSE"
    " / 2026-03-05,Total,1600,1,,FALSE",
    "Lose It": LOSE_IT,
    "Lose It's zip": zipped(
        {
            "daily-calorie-summary.csv": SUMMARY.replace(" / ", "\n"),
            "food-logs.csv": LOSE_IT.replace(" / ", "\n"),
            "exercise-logs.csv": "Date,Name,Icon,Quantity,Units,Calories\n03/07/2026,Run,,3,km,99",
            "bonus.csv": "Date,Calories\n2026-03-09,90",
            "calories_2026.csv": "timestamp,calories\n2026-03-08T00:00:00Z,1.2",
        }
    ),
    "MacroFactor": workbook(
        Expenditure=[["Date", "Expenditure"], [FIRST, 2500]],
        Quick=[
            ["Date", "Target Calories (kcal)", "Calories (kcal)", "Protein (g)"],
            [FIRST, 1500, 1800, 60],
            [SECOND, 1500, 1600],
        ],
    ),
    "day numbers": "Date,Calories (kcal),Protein (g) / 46085.0,1800,60 / 46086.0,1600,",
    "Apple Health": APPLE,
    "Apple Health as a table": "sep=, / sourceName,type,unit,creationDate,startDate,value"
    " / A,DietaryEnergyConsumed,Cal,2026-09-09,2026-03-04 08:00:00 -0800,1800"
    " / A,DietaryProtein,g,2026-09-09,2026-03-04 08:00:00 -0800,60"
    " / A,ActiveEnergyBurned,Cal,2026-09-09,2026-03-04 08:00:00 -0800,500"
    " / A,HKQuantityTypeIdentifierDietaryEnergyConsumed,Cal,2026-09-09,2026-03-05,1600",
    "Apple's zip": zipped({"a/export.xml": APPLE, "a/export_cda.xml": "<ClinicalDocument/>"}),
    "Fitbit": 'Foods / Date,Calories In / "2026-03-04","1,800" / "2026-03-05","1,600"'
    ' /  / Activities / Date,Calories Burned,Steps / "2026-03-06","2,500","900"'
    ' /  / Food Log 20260304 / Daily Totals / "","Calories","1,800" / "","Protein","60 g"',
    "Fitbit's JSON": json.dumps(
        [
            {"logDate": "2026-03-05", "loggedFood": {"name": "Pie", "calories": 1600}},
            {
                "logDate": "2026-03-04",
                "loggedFood": {"name": "Stew", "calories": 1800},
                "nutritionalValues": {"calories": 1800, "protein": 60},
            },
        ]
    ),
    "FatSecret": 'Date,Cals ( kcal),Prot( g) / "Wednesday, March 4, 2026",1800,60 /  Lunch,1800,60'
    ' /   Stew,1800,60 /    2 cups / "Thursday, March 5, 2026",1600,',
    "German": "Datum (TT.MM.JJJJ);Kalorien;Eiweiß / 04.03.2026;1.800;60,0 / 05.03.2026;1.600;",
    "both marks": 'Date,Calories,Protein,Fat / 2026-03-04,"1,800",60.0,"2,5" / 2026-03-05,1600',
    "Chinese": "日期,热量（千卡）,蛋白质 / 2026年3月4日,1800,60 / 2026年3月5日,1600大卡,",
    "kilojoules": "Date,Energy,Protein / ,kJ,g / 2026-03-04,7531.2,60 / 2026-03-05,6694.4,",
    "with weight and steps": "Date,Weight,Calories,Steps,Protein / 2026-03-04,80,1800,9000,60"
    " / 2026-03-05,80,1600,9000 / Total,,3400",
    "with sums": "Date,Meal,Food,Calories,Protein / 2026-03-04,,,1800,60 / ,Lunch,,1800,60"
    " / ,Lunch,Rice,1000,20 / ,Lunch,Fish,800,40 / 2026-03-05,Lunch,Pie,1600 / ,,Total,1600",
    "kilojoules in full": "Date,Kilojoules,Protein / 2026-03-04,7531.2,60 / 2026-03-05,6694.4,",
    "dietary energy": "Date,Active Energy (kJ),Dietary Energy (kJ),Protein (g)"
    " / 2026-03-04,2000,7531.2,60 / 2026-03-05,2000,6694.4,",
    "three decimal places": "Date,Calories,Protein / 2026-03-04,1797.875,60 / 2026-03-04,2.125"
    " / 2026-03-05,1600.000",
    "sums in other words": "Date,Food,Calories,Protein / 2026-03-04,Dim sum,1700,60"
    " / ,Total 0%,100 / ,Lunch total,1800 / ,Total calories:,1800 / ,Your Daily Goal,2000"
    " / ,Remaining,200 / 2026-03-05,Grand Total,1600 / ,Week 1 total,3400 / 2026-03-06,Goal,2000",
    "a food with no figure": "Date,Meal,Food,Calories,Protein / 2026-03-04,Lunch,Pie,1000,60"
    " / ,Snack,Dates / ,Dinner,Pie,800 /  / ,Snack,Tea,,,cold / 2026-03-05,Lunch,Pie,1600"
    " /  / ,Sport,Kind,Burned / 2026-03-06,Run,Easy,400",
    "headings on each page": "Date,Calories,Protein / 2026-03-04,500,60 / Date,Calories,Protein"
    " / 2026-03-04,1300 / 2026-03-05,1600",
    "a stray quote": 'Date,Food,Calories,Protein / 2026-03-04,"12" sub,1800,60'
    ' / 2026-03-05,"Pie,\nbig",1600',
}


@pytest.fixture
def new(tmp_path):
    return Newcomer(tmp_path)


@pytest.mark.parametrize("app", LAYOUTS)
def test_a_layout(new, app):
    assert new.brings("food", LAYOUTS[app])["added"] == 2
    assert new.totals() == {"03-04": 1800, "03-05": 1600}
    assert new.totals("protein") == {"03-04": 60, "03-05": 0}
    assert "protein" not in new.meals()["2026-03-05"][0]["items"][0]
    assert new.brings("food", LAYOUTS[app])["added"] == 0


def test_apple_health_keeps_protein_that_has_a_time_of_its_own(new):
    new.brings(
        "food", f"<HealthData>{record(4, 900)}{record(4, 60, 'g', 'Protein', hour=9)}</HealthData>"
    )
    assert (new.totals(), new.totals("protein")) == ({"03-04": 900}, {"03-04": 60})


def test_every_item_has_a_name_and_unicode_is_not_garbled(new):
    new.brings(
        "food", "Date,Meal,Food,Calories / 2026-03-04,Morning,,900 / 2026-03-05,,Oa💪🔥💪ts,900"
    )
    names = [day[0]["items"][0]["name"] for day in new.meals().values()]
    assert names == ["Morning", "Oa💪🔥💪ts"]


def test_apple_health_names_foods_and_takes_one_app_a_day(new):
    reply = new.brings("food", APPLE)
    assert new.meals()["2026-03-04"][0]["items"][0]["name"] == "Ham & egg"
    assert "Several apps" in reply["warnings"][0] and "B: " in reply["skipped"][0]["reason"]


@pytest.mark.parametrize(
    ("content", "code", "says"),
    [
        ("Date,Steps,Calories / 2026-03-04,9000,2400", "no_food_found", "burned"),
        ("Activity Type,Date,Calories / Run,2026-03-04,400", "no_food_found", "burned"),
        ("Aktivitätstyp,Datum,Kalorien / Laufen,2026-03-04,400", "no_food_found", "burned"),
        ("Fecha,Distancia,Calorías / 2026-03-04,5,400", "no_food_found", "burned"),
        ("Date,Calories,Durée / 2026-03-04,400,30", "no_food_found", "burned"),
        ("日期,步数,热量 / 2026-03-04,9000,400", "no_food_found", "burned"),
        ("Date;Weight;Muscle;Bone;kcal / 2026-03-04;80;40;3;1750", "no_food_found", "burned"),
        ("Date,Calories,Total Calories / 2026-03-04,70,210", "no_food_found", "--calories-column"),
        ("Targets / Date,Calories / 2026-03-04,1500", "no_food_found", "plans"),
        ("Date,Exercise Calories / 2026-03-04,400", "no_food_found", "[2] 'Exercise Calories'"),
        ("Date,Energy / 2026-03-04,7", "no_food_found", "--calories-column"),
        ("Date,Calories,Calories / 2026-03-04,1500,2500", "no_food_found", "--calories-column"),
        ("Date,Calories / 2026-03-04,0", "no_food_found", "no food"),
        ("Date,Calories / 2026-03-04,1,800", "no_food_found", "comma"),
        ("Date,Calories / Mar 4,1800", "no_food_found", "--year"),
        ("Date,Calories / 03/04/2026,1800", "ambiguous_date_order", "--date-order"),
        ("Date,Calories / 2026-03-04,8000 / 2026-03-05,9e3 / 2026-03-06,7e3", "missing_unit", "kJ"),
        ("Date,Who,Calories / 2026-03-04,Al,900 / 2026-03-04,Bo,950", "several_people", "'Bo'"),
        (
            workbook(
                **{n: [["Date", "kcal"], [FIRST, k]] for n, k in [("Al", 1500), ("Bo", 2500)]}
            ),
            "several_sheets",
            "--sheet",
        ),
        ("Date,Calories" + " / 2026-03-04,5" * 301, "no_food_found", "301 rows"),
        (APPLE[:-20], "damaged_file", "again"),
        ("", "no_food_found", "empty"),
    ],
    ids=range(22),
)
def test_what_may_not_be_their_food_is_refused(new, content, code, says):
    reply = new.is_refused("food", content)
    assert reply["code"] == code and says in reply["error"]


@pytest.mark.parametrize(
    ("content", "flags"),
    [
        ("Päivä,Syöty,Poltettu / 2026-03-04,1800,2500", "--calories-column Syöty"),
        ("2500,2026-03-04,1800", "--date-column 2 --calories-column 3"),
        ("Date,Steps,Calories / 2026-03-04,9000,1800", "--calories-column calories"),
        ("Date,Calories / 260304,7531.2", "--date-format %y%m%d --unit kJ"),
        ("Date,Calories / 4/3,1800", "--date-order dmy --year 2026"),
    ],
)
def test_the_flags_say_what_a_file_does_not(new, content, flags):
    new.brings("food", content, *flags.split())
    assert new.totals() == {"03-04": 1800}


@pytest.mark.parametrize("header", ["日期,体重,热量,步数", "Datum,Gewicht,Kalorien,Schritte"])
def test_calories_beside_weight_and_steps_were_eaten(new, header):
    assert new.brings("food", f"{header} / 2026-03-04,80,1800,9000")["added"] == 1


def test_absurd_rows_are_listed_and_left_out(new):
    rows = ["04,1800", "04,20950", "05,1600", "05,-300", "06,9000", "06,9000", "07,1700", "08,lots"]
    content = " / 2026-03-".join(["Date,Calories", *rows]) + " / 2027-01-01,1500"
    reply = new.brings("food", content)
    assert [each["line"] for each in reply["skipped"]] == [3, 5, 6, 9, 10]
    assert new.totals() == {"03-04": 1800, "03-05": 1600, "03-07": 1700}
    assert reply["full_days"] == 3


def test_rows_that_are_rightly_left_out_do_not_lengthen_the_reply(new):
    deleted = " / 03/04/2026,Cake,Cake,Snacks,1,Slice,400,1" * 2000
    tables = "".join(f" /  / Date,Measure {'x' * n} / 2026-03-04,5" for n in range(60))
    reply = new.brings("food", LOSE_IT + deleted + tables)
    assert len(json.dumps(reply)) < 4096 and reply["skipped_count"] == 2062
    assert reply["skipped"][1] == {"line": 3, "reason": "marked as deleted. (2,001 rows)"}


def test_a_row_of_units_may_repeat_those_of_the_headings(new):
    content = "Date,Eaten,Sodium (mg) / ,-,mg / 2026-03-04,1800,900"
    new.brings("food", content, "--calories-column=Eaten")
    assert new.meals()["2026-03-04"][0]["items"][0]["sodium_mg"] == 900


@pytest.mark.parametrize(
    "content",
    [
        "Date,Calories,Unit / 2026-03-04,5020.8,kJ",
        "Date,Calories,Energy unit / 2026-03-04,5020.8,Kilojoules",
        "Date,Food,Unit,Energy (kJ) / 2026-03-04,Pie,slice,5020.8",
        "Date,Food,Quantity,Unit,Calories / 2026-03-04,Quick add,5020.8,kJ,1200",
        "Date,Type,Calories / 2026-03-04,Consumed,1200 / 2026-03-04,Burned,2100",
        "Date,Direction,Calories / 2026-03-04,In,1200 / 2026-03-04,Out,2100 / 2026-03-04,Net,900",
        "日期,类型,热量 / 2026-03-04,摄入,1200 / 2026-03-04,消耗,2100",
        "Date,Type,Calories / 2026-03-04,Lunch,900 / 2026-03-04,Snack,300 / 2026-03-04,Run,350",
        "Date,Category,Item,Calories / 2026-03-04,Baked,Pie,1200 / 2026-03-04,Exercise,Run,350",
        "Date,Type,Item,Calories / 2026-03-04,Post-workout,Pie,1200",
        "Date,Type,Calories / 2026-03-04,Lunch,700 / 2026-03-04,Snacks,300 / 2026-03-04,水果,200",
        "Date,Calories,Type / 2026-03-04,1200,Workout day",
        "Date,Calories,Category / 2026-03-04,1200,Low carb",
        "Date,Category,Item,Calories / 2026-03-04,Heart healthy,Pie,1200",
        "Date,Type,Calories / 2026-03-04,Intake,1200 / 2026-03-04,Intake goal,1500",
        "Date,Item,Calories / 2026-03-04,Eaten,1200 / 2026-03-04,Calories burned,2100",
    ],
)
def test_a_column_may_say_what_the_calories_are(new, content):
    new.brings("food", content)
    assert new.totals() == {"03-04": 1200}


def test_types_that_seem_to_be_spent_are_read_once_they_are_called_meals(new):
    content = "Date,Type,Calories / 2026-03-04,Workout,500 / 2026-03-04,Run,700"
    assert "--meal-column" in new.is_refused("food", content)["error"]
    new.brings("food", content, "--meal-column=Type")
    assert new.totals() == {"03-04": 1200}


def test_names_that_each_have_a_whole_days_calories_may_be_people(new):
    def days(*rows):
        lines = (f"2026-03-0{day},{row}" for day in (4, 5, 6) for row in rows)
        return " / ".join(["Date,Name,Calories", *lines])

    refusal = new.is_refused("food", days("Ida,1650", "Tom,2300"))
    assert refusal["code"] == "several_people" and "--food-column" in refusal["error"]
    for content, flags in [
        (days("Pizza,1650", "Curry,1300"), ["--food-column=Name"]),
        (days("Pizza,1650", "Toast,300"), []),
        (days("Ida,1650"), []),
    ]:
        assert new.brings("food", content, "--dry-run", *flags)["added"] == 3


@pytest.mark.parametrize(
    "content",
    [
        "Date,Name,Icon,Meal,Quantity,Units,Calories / 03/04/2026,Mush,x,Lunch,60,Grams,240",
        "Day,Group,Food Name,Amount,Energy (kcal) / 2026-03-04,Lunch,Mush,60.00 g,240",
    ],
)
def test_a_food_that_was_weighed_can_be_edited_by_weight(new, content):
    new.brings("food", content)
    new.ok("food", "edit", "--date=2026-03-04", "--grams=30")
    assert new.totals() == {"03-04": 120}

"""What each check finds, and what it lets pass. A case is `source ||| target`, in either direction."""

import pytest
from conftest import write
from hypothesis import given, settings
from hypothesis import strategies as st
from memory import language_of, pipeline

import alsel_spacy


def findings(case, nlp=None, **options):
    source, target = (side.strip(" ") for side in case.split("|||"))
    checked = alsel_spacy.check(nlp or pipeline(language_of(source)), [(source, target)], **options)
    return [finding for _, finding in checked]


def reasons(case, nlp=None, **options):
    return [finding.reason for finding in findings(case, nlp, **options)]


def backwards(case):
    return "|||".join(reversed(case.split("|||")))


def term_reasons(case, rows, folder):
    nlp = pipeline(language_of(case), folder, [row.split(",") for row in rows.split("; ")])
    return reasons(case, nlp, only=["glossary", "forbidden"])


@pytest.mark.parametrize(
    ("rows", "case"),
    [
        ("عنوان بريدي,postal address", "اكتب عنوانك البريدي ||| Write your location"),
        ("بطاقة شخصية,identity card", "فقدوا بطاقاتهم الشخصية ||| They lost their papers"),
        ("جواز سفر,passport", "وبجوازات السفر يدخلون ||| They enter with documents"),
        ("كوفيد-19,COVID-19", "توفي بكوفيد ١٩ ||| He died of flu"),
        ("Wi-Fi,واي فاي", "The WiFi is slow ||| الشبكة بطيئة"),
        ("email,بريد إلكتروني", "Read your e‑mails ||| اقرأ رسائلك"),
        ("PDF,بي دي إف", "Attach a pdf ||| أرفق مستندا"),
        ("WHO,منظمة الصحة العالمية", "The WHO agreed ||| وافقت المنظمة"),
        ("intensive care unit (ICU),العناية المركزة", "He left the ICU ||| غادر الجناح"),
        ("فيتامين أ,vitamin A", "تناول فيتامين أ ||| Take vitamin D"),
        ("file,ملف", "Choose FILE from the menu ||| اختر مستند من القائمة"),
        ("US,الولايات المتحدة", "He lives in the U.S. ||| يعيش في أمريكا"),
        ("terms and conditions,الشروط والأحكام", "Read the Terms & Conditions ||| اقرأ البنود"),
        ("إفريقيا,Africa", "سافر إلى أفريقيا ||| He went south"),
        ("موظف,employee", "وصلت الموظفات ||| The workers arrived"),
        ("قاض,judge", "وصل القضاة ||| The magistrates arrived"),
        ("فيروس كورونا,coronavirus", "أصيب بفيروس «كورونا» ||| He caught flu"),
        ("plaintiff,المدعي", "The plaintiff pays ||| يدفع المدعى عليه"),
        ("office,مكتب", "Go to the office ||| اذهب إلى المكتبة"),
        ("مدخن,smoker", "هو مدخن ||| He is a non-smoker"),
        ("file,ملف", "Copy the file and delete the file ||| انسخ الملف واحذف المستند"),
        ("May,مايو", "It opens in May ||| يفتح في أيار"),
        ("vaccine,لقاح", "It is vaccine-induced ||| سببه الطعم"),
        ("printer,طابعة", "Choose the <i>printer</i> ||| اختر <i>الآلة</i>"),
        ("printer,طابعة", "Add p_rinter(s) ||| أضف الآلات"),
        ("CAT,أداة ترجمة", "USE A CAT NOW ||| استعمل برنامجا الآن"),
        ("الأمم المتحدة,UN", "وصلت الأمم المتحدة ||| The United Nations arrived"),
    ],
)
def test_a_glossarys_term_is_missed(rows, case, tmp_path):
    assert term_reasons(case, rows, tmp_path) == ["glossary"]


@pytest.mark.parametrize(
    ("rows", "case"),
    [
        ("US,الولايات المتحدة", "Tell us more ||| أخبرنا بالمزيد"),
        ("IT support,دعم تقني", "Does it support Arabic? ||| هل يدعم العربية؟"),
        ("aid,مساعدة", "He has AIDS ||| هو مصاب بالإيدز"),
        ("May,مايو", "May I sit? ||| هل لي أن أجلس؟"),
        ("Turkey,تركيا", "We ate turkey ||| أكلنا ديكا روميا"),
        ("shirt,قميص", "Buy a T-shirt ||| اشتر كنزة"),
        ("plan,خطة", "The plane landed ||| هبطت الطائرة"),
        ("new,جديد", "Read the news ||| اقرأ الأخبار"),
        ("user,مستخدم", "Welcome %(user)s ||| أهلا %(user)s"),
        ("WHO,منظمة الصحة العالمية (WHO)", "The WHO agreed ||| وافقت منظمة الصحة العالمية"),
        ("hepatitis A,التهاب الكبد أ", "He has hepatitis B ||| أصيب بالتهاب الكبد ب"),
        ("damages,تعويضات", "The damage is small ||| الضرر صغير"),
        ("إعدادات,settings", "تم إعداد التقرير ||| The report was prepared"),
        ("US,الولايات المتحدة", "CONTACT US ||| اتصل بنا"),
        ("saw,منشار", "He saw it ||| رآه"),
        ("bank account,حساب مصرفي", "Give the bank an account of it ||| قدم للمصرف وصفا له"),
        ("contact tracing,تتبع المخالطين", "Contact tracing works ||| ينجح التتبع الصارم للمخالطين"),
        ("spread,انتشار", "The spread of the disease was fast ||| انتشر المرض بسرعة"),
        ("will,وصية", "He will come ||| سيأتي"),
        ("ذهب,gold", "ذهب الولد إلى المدرسة ||| The boy went to school"),
        ("أمن,security", "هذا مكان آمن ||| This is a safe place"),
        ("defendant,المدعى عليه", "The defendants came ||| حضر المدعى عليهم"),
        ("sign in,تسجيل الدخول", "Please sign in now ||| سجّل الدخول الآن"),
        ("file,ملف", "Copy the file and delete the file ||| انسخ الملف واحذفه"),
        ("child,طفل", "Wake the children ||| أيقظ أطفالك"),
        ("printer,طابعة", "Add printer ||| أضف طا&بعة"),
        ("Telegram,تيليغرام", "Write by Telegram ||| راسلنا بتيليغرام"),
        ("cancel,إلغاء", "They cancelled the trip ||| ألغوا الرحلة"),
        ("ذهب,gold", "يذهبون إلى السوق ||| They go to the market"),
        ("حسابي,My account", "افتح الحساب ||| Open the account"),
        ("bank,مصرف; blood bank,بنك الدم", "Call the blood bank ||| اتصل ببنك الدم"),
        ("بطاقة,card,forbid; بطاقة,credit card", "فقد بطاقته ||| He lost his credit card"),
        (
            "طبيب,physician; طبيب,doctor,forbid; دكتور,doctor",
            "جاء الطبيب والدكتور ||| The physician and the doctor came",
        ),
    ],
)
def test_a_glossary_is_kept(rows, case, tmp_path):
    assert term_reasons(case, rows, tmp_path) == []


def test_a_forbidden_word_is_found_in_any_inflection(tmp_path):
    nlp = pipeline("en", tmp_path, [("vaccine", "طعم", "forbid")])
    (finding,) = findings("Bring the vaccines ||| أحضر الطعوم", nlp)
    assert (finding.reason, finding.source, finding.found, finding.severity) == (
        "forbidden",
        "vaccines",
        "الطعوم",
        "error",
    )


@pytest.mark.parametrize(
    ("case", "expected"),
    [
        ("The vaccine arrived ||| وصل الطعم", ["usual"]),
        ("The vaccines arrived ||| وصلت لقاحاتهم", []),
        ("The vaccine campaign began ||| بدأت حملة التلقيح", []),
        ("انتهت حملة اللقاح ||| The vaccination campaign ended", []),
        ("The doctor visited the city ||| قصد الطبيب المدينة", []),
    ],
)
def test_the_usual_term(case, expected):
    assert reasons(case) == expected


SAME_NUMBERS = [
    "Take 25 mg ||| تناول ٢٥ ملغ",
    "It costs 1,250.75 dollars ||| ثمنه ١٬٢٥٠٫٧٥ دولارا",
    "Add 2.5 litres ||| أضف 2,5 لتر",
    "There were 10 000 cases ||| سجلت 10,000 حالة",
    "Wait 25 days ||| انتظر خمسة وعشرين يوما",
    "He has 11 sons ||| له أحد عشر ابنا",
    "Three hundred and forty people came ||| جاء 340 شخصا",
    "He paid 3,500 dinars ||| دفع ثلاثة آلاف وخمسمائة دينار",
    "It has 1.5 million people ||| فيها مليون ونصف نسمة",
    "Wait 2 days ||| انتظر يومين",
    "Stay 1 metre away ||| ابتعد مترا",
    "It began on 3 March 2020 ||| بدأ في 2020/03/03",
    "We open at 5 pm ||| نفتح في الساعة 17:00",
    "Take 1/2 tablet ||| تناول نصف قرص",
    "Take 2.5 tablets ||| تناول قرصين ونصف",
    "It costs 250,000 dollars ||| يكلف ربع مليون دولار",
    "Call +966 50 123 4567 ||| اتصل بالرقم +966501234567",
    "Use 1.15 lines ||| استعمل ١\u206d٫١٥ سطر",
    "Wash one's hands ||| اغسل اليدين",
    "Send the first ten samples ||| أرسل أول عشر عينات",
    "Come at 7:30 ||| تعال في السابعة والنصف",
    "Store at -20 degrees ||| يحفظ في 20 درجة تحت الصفر",
    "He lived in the 19th century ||| عاش في القرن التاسع عشر",
]
OTHER_NUMBERS = [
    "Take 2.5 mg ||| تناول ٢٥ ملغ",
    "Wait 25 days ||| انتظر خمسة وثلاثين يوما",
    "Take three tablets ||| تناول أربعة أقراص",
    "It cost 4 million ||| كلف 4 مليارات",
    "Take it once a day ||| تناوله مرتين في اليوم",
    "Take it twice a day ||| تناوله مرة واحدة في اليوم",
    "Take two tablets ||| تناول قرصا واحدا",
    "Take 1/2 tablet ||| تناول قرصين",
    "Take half a tablet ||| تناول ربع قرص",
    "Take ½ tablet ||| تناول ¼ قرص",
    "The hearing is on 5 March 2020 ||| الجلسة في 5 مايو 2020",
    "The meeting is at 5 pm ||| الاجتماع في الساعة 5 صباحًا",
    "Store at -20 °C ||| يحفظ في درجة 20 مئوية",
    "Take two tablets ||| تناول قرصا",
    "Take half a tablet ||| تناول قرصا",
    "Call 112 now ||| اتصل الآن",
    "Mix 5, 5 and 7 grams ||| اخلط 5 و7 و7 غرامات",
    "He has COVID-19 ||| أصيب بكوفيد-18",
]


@pytest.mark.parametrize("case", SAME_NUMBERS + OTHER_NUMBERS)
def test_numbers(case):
    expected = ["number"] if case in OTHER_NUMBERS else []
    assert reasons(case, only="number") == reasons(backwards(case), only="number") == expected


@settings(max_examples=25)
@given(st.integers(2, 10**9), st.integers(1, 9))
def test_any_number_in_any_digits(number, change):
    def in_arabic(value):
        return f"{value:,}".translate(str.maketrans("0123456789,", "٠١٢٣٤٥٦٧٨٩٬"))

    assert reasons(f"We counted {number} books ||| أحصينا {in_arabic(number)} كتاب") == []
    (finding,) = findings(f"We counted {number:,} books ||| أحصينا {in_arabic(number + change)} كتاب")
    assert (finding.expected, finding.found) == (f"{number:,}", in_arabic(number + change))


SAME_POLARITY = [
    "Don't open the door ||| لا تفتح الباب",
    "The water is unsafe ||| الماء غير آمن",
    "The author is unknown ||| المؤلف مجهول",
    "He is still ill ||| لا يزال مريضا",
    "He drinks only water ||| لا يشرب إلا الماء",
    "It has no colour or taste ||| ليس له لون ولا طعم",
    "Could not save the file ||| تعذر حفظ الملف",
    "Why did you leave? ||| لم غادرت؟",
    "You can swim, can't you? ||| تستطيع السباحة، أليس كذلك؟",
    "The disease is infectious ||| المرض معد",
    "If the tenant fails to pay, the lease ends ||| إذا لم يدفع المستأجر انتهى العقد",
    "Children under five are at risk ||| الأطفال دون سن الخامسة معرضون للخطر",
    "It is an integral part of the contract ||| هو جزء لا يتجزأ من العقد",
    "Alcohol-free gel ||| جل بدون كحول",
    "Passport No. ||| رقم جواز السفر",
    "Invoice No: 123 ||| رقم الفاتورة: 123",
    "Uninstall the program ||| أزل تثبيت البرنامج",
    "Take it unless you are pregnant ||| تناوليه إلا إذا كنت حاملا",
    "Do not take it unless you are ill ||| لا تتناوله إلا إذا كنت مريضا",
    "Take at least 5 mg ||| تناول ما لا يقل عن 5 ملغ",
    "Not only doctors but also nurses came ||| حضر الأطباء والممرضون أيضًا",
    "This product is sugar-free ||| هذا المنتج خال من السكر",
    "The reunion is today ||| حفل لم الشمل اليوم",
    "Ask the doctor and others ||| اسأل الطبيب وغيره",
]
OTHER_POLARITY = [
    "Don't open the door ||| افتح الباب",
    "The doctor came ||| لم يأت الطبيب",
    "The medicine is ineffective ||| الدواء فعال",
    "Take it without food ||| تناوله مع الطعام",
    "He never smokes, and he does not drink ||| لا يدخن أبدا، وهو يشرب",
    "The dose may exceed 5 mg ||| لا تتجاوز الجرعة 5 ملغ",
    "Remove the cover ||| لا تزل الغطاء",
    "Take the tablet with food, and drink only water ||| لا تتناول القرص مع الطعام، ولا تشرب إلا الماء",
    "There are no 5 mg tablets ||| توجد أقراص 5 ملغ",
    "Take it unless you are pregnant ||| تناوليه إذا كنت حاملا",
    "The payment is refundable ||| الدفعة غير قابلة للاسترداد",
    "He signed the contract ||| ما وقع العقد",
    "This product is sugar-free ||| هذا المنتج يحتوي على سكر",
    "The passport is valid ||| جواز السفر غير صالح",
]


@pytest.mark.parametrize("case", SAME_POLARITY + OTHER_POLARITY)
def test_negations(case):
    expected = ["negation"] if case in OTHER_POLARITY else []
    assert reasons(case, only="negation") == reasons(backwards(case), only="negation") == expected


@pytest.mark.parametrize(
    ("case", "expected"),
    [
        ("Copy %s to %d ||| انسخ %1$s إلى %2$d", []),
        ("Prices rose 5% ||| ارتفعت الأسعار %5", []),
        ("Press <Enter> ||| اضغط <إدخال>", []),
        ("See https://example.org/a. ||| انظر https://example.org/a", []),
        ("Copy %s to %d ||| انسخ %d إلى %s", ["placeholder", "placeholder"]),
        ("Hello %1$s and %2$s ||| مرحبا %1$s و%1$s", ["placeholder"]),
        ("Welcome back, $1 ||| مرحبا بعودتك", ["placeholder"]),
        ("It costs $5 ||| ثمنه 5 دولارات", []),
        ("Visit example.org ||| زر example.com", ["placeholder"]),
        ("<b>Bold</b> and <i>italic</i> ||| <b>عريض</b> و</i>مائل<i>", ["placeholder"]),
        ("{gender, select, male {He} other {They}} came ||| {gender, select, male {جاء} other {جاؤوا}}", []),
        ("Open the file and save it ||| افتح the file and save it", ["untranslated"]),
        ("OPEN FILE ||| OPEN FILE", ["untranslated"]),
        ("Step by step ||| خطوة خطوة", []),
        ("Close it ||| أ) أغلقه", []),
        ("Do you use Windows? ||| هل تستخدم Windows?", ["typography"]),
        ("Hello {name} ||| مرحبا {Name}", ["placeholder"]),
        ("Click <b>here</b> ||| انقر <b>هنا", ["placeholder"]),
        ("Write to info@example.org ||| اكتب إلى help@example.org", ["placeholder"]),
        ("Close the window ||| ", ["untranslated"]),
        ("Close the window ||| Close the window", ["untranslated"]),
        ("أغلق النافذة ||| اغلق الشباك", ["untranslated"]),
        ("HTML ||| HTML", []),
        ("Close the window ||| أغلق أغلق النافذة", ["typography"]),
        ("Close the window ||| أغلق  النافذة", ["typography"]),
        ("Is it open? ||| هل هو مفتوح?", ["typography"]),
        ("هل هو مفتوح؟ ||| Is it open؟", ["typography"]),
        ("Close it (now) ||| أغلقه (الآن", ["typography"]),
        ("Close it. ||| أغلقه .", ["typography"]),
        ("The BBC said so ||| قالت بي بي سي ذلك", []),
    ],
)
def test_codes_copies_and_typing(case, expected):
    assert reasons(case) == expected


def test_one_source_in_two_ways():
    targets = ["احفظ الملف", "اِحفظ الملف.", "خزن الملف", "خزن الملف"]
    ((pair, finding),) = alsel_spacy.check(pipeline("en"), [("Save the file", target) for target in targets])
    assert (pair.place, finding.reason, finding.expected) == ("line 3", "inconsistent", "احفظ الملف")


def test_every_form_of_a_plural_message(tmp_path):
    forms = ["لا ملفات", "ملف واحد", "ملفان", "%d ملفات", "%s ملفا", ""]
    lines = ['msgid "%d file"', 'msgid_plural "%d files"', *(f'msgstr[{n}] "{form}"' for n, form in enumerate(forms))]
    pairs = alsel_spacy.read_pairs(write(tmp_path / "a.po", "\n".join(lines)), languages=("en", "ar"))
    found = [(finding.reason, finding.found) for _, finding in alsel_spacy.check(pipeline("en"), pairs)]
    assert found == [("placeholder", "%s"), ("untranslated", "")]


def test_spans_are_those_of_the_text_as_written():
    source, target = "Tom &amp; <b>Ali</b> took 5 ~books", "أخذ توم و<b>علي</b> ٦ كتب"
    (finding,) = findings(f"{source} ||| {target}")
    assert (source[slice(*finding.source_span)], target[slice(*finding.target_span)]) == ("5", "٦")


@settings(max_examples=60)
@given(*[st.lists(st.sampled_from([*"1٢,.-_~&%$<>{}()/ ²", "لا ", "not ", "ألف ", "<b>", "%s", "\u200f", "a"]))] * 2)
def test_any_text_can_be_checked(source, target):
    pair = ("".join(source), "".join(target))
    for _, finding in alsel_spacy.check(pipeline("en"), [pair]):
        assert finding.source_span[1] <= len(pair[0])
        assert finding.target_span[1] <= len(pair[1])


def test_an_unknown_check_is_named():
    with pytest.raises(alsel_spacy.InputError, match="'numbers' is not one of the checks"):
        alsel_spacy.check(pipeline("en"), [], skip=["numbers"])

"""The names of the months. A table is read in no time, where a locale library's data is not."""

from lare_desktop.core.text import fold

ENGLISH = "january february march april may june july august september october november december"
# A slash parts the spellings of one month. Czech and Croatian clash with Polish, and are left out.
_OTHER_LANGUAGES = (
    "januar/jänner februar märz/maerz april mai juni juli august september oktober november"
    " dezember",
    "janvier février mars avril mai juin juillet août septembre octobre novembre décembre",
    "enero febrero marzo abril mayo junio julio agosto septiembre/setiembre octubre noviembre"
    " diciembre",
    "gennaio febbraio marzo aprile maggio giugno luglio agosto settembre ottobre novembre dicembre",
    "janeiro fevereiro março abril maio junho julho agosto setembro outubro novembro dezembro",
    "januari februari maart april mei juni juli augustus september oktober november december",
    # Swedish, Danish and Norwegian
    "januari februari mars/marts april maj juni juli augusti september oktober november desember",
    "styczeń/stycznia luty/lutego marzec/marca kwiecień/kwietnia maj/maja czerwiec/czerwca"
    " lipiec/lipca sierpień/sierpnia wrzesień/września październik/października"
    " listopad/listopada grudzień/grudnia",
    "январь/января февраль/февраля март/марта апрель/апреля май/мая июнь/июня июль/июля"
    " август/августа сентябрь/сентября октябрь/октября ноябрь/ноября декабрь/декабря",
    "一月 二月 三月 四月 五月 六月 七月 八月 九月 十月 十一月 十二月",
    " ".join(f"{number}月/{number}월" for number in range(1, 13)),
)
_SHORT = "jan feb mar apr may jun jul aug sep/sept oct/okt nov dec/dez"

MONTHS = {
    spelling: number
    for language in (ENGLISH, _SHORT, *_OTHER_LANGUAGES)
    for number, spellings in enumerate(fold(language).split(), start=1)
    for spelling in spellings.split("/")
}

"""What stands before or after a name and shows the part that its bearer plays."""

import re

import regex


def _after(pattern: str) -> re.Pattern[str]:
    return re.compile(rf"[*_\"]{{0,2}}(?:{pattern})", re.IGNORECASE)


def _before(pattern: str) -> regex.Pattern[str]:
    """For `match` with `endpos` at the name: it reads backwards from there."""
    return regex.compile(rf"\b(?:{pattern})[*_]{{0,2}}", regex.IGNORECASE | regex.REVERSE)


_ASIDE = r"(?: ?\([^()\n]{1,60}+\)|, [^,.\n]{1,40}+,)?(?:[,:]| ?[-—])?(?: who)?"
_AUXILIARIES = (
    r"(?:(?:'s| was| is| has| had| been| being| got| will| be| also| just| now| recently| newly| first| currently"
    r"| still| last| (?:her|him)self)\b){0,4}"
)

IS_A_PATIENT = _after(
    rf"{_ASIDE}{_AUXILIARIES} (?:diagnosed with|dx|(?:re)?admitted (?:to|for|with|on|after)|hospitali[sz]ed|discharged"
    r"|tested (?:positive|negative)|suffer(?:s|ed|ing)|underwent|undergo(?:es|ing)?|present(?:s|ed) (?:with|to the)"
    r"|complain(?:s|ed|ing) of|(?:\d+ weeks )?pregnant|gave birth|recovering|being treated|treated for|relapsed"
    r"|(?:evaluated|screened|assessed|tested|referred|monitored) for"
    r"|(?:broke|tore|sprained|fractured|injured|dislocated) (?:his|her)|overdosed"
    r"|miscarried|died (?:of|from)|in (?:remission|rehab|hospice|labou?r)|allergic to)\b"
    r"|(?:,| \(| -) ?(?:(?:an? |aged? )?\d{1,3}(?:[- ]years?[- ]old| ?y/?o| ?[MF]\b)|aged? \d|\d\d[,)]|DOB|MRN|born\b)"
)
# This ends where the condition or the drug would start.
HAS = _after(
    rf"(?:{_ASIDE}{_AUXILIARIES} (?:has|had|having|getting|takes|took|taking|on|started|starts|stopped|needs"
    r"|receives|received"
    r"|receiving|prescribed|battling|lives with|living with|due for|scheduled for|seen for|came in (?:for|with)"
    r"|missed|uses|attends)\b|'s)"
    r"(?: (?:an?|his|her|their|severe|mild|chronic|advanced|early|recent|latest|last|new|left|right|stage \w+"
    r"|history of|on|\d+ ?mg(?: of)?)\b){0,3}+ "
)
IS_ON_TREATMENT = _after(
    r" is (?:on|taking|getting|having) | (?:takes|took|had|missed|needs|started|stopped|has had) (?:his|her) "
)
LIST_SEPARATOR = _after(r"(?:[:,]| ?[-—|]) [*_]{0,2}")
HAS_CREDENTIALS = re.compile(
    r",? (?:M\.?D|R\.?N|DO|NP|PA-C|Ph\.?D|PharmD|et al|and colleagues)\b|(?:'s)? \((?:19|20)\d\d\)"
)
IS_AT_WORK = _after(
    r" (?:from|in|at) (?:our|billing|reception|the front desk|customer)\b"
    r"| (?:at|on) the (?:\w+ )?(?:counter|desk|helpdesk)\b"
    r"|'s (?:work|research|book|article|paper|study|discovery|theory|talk|lecture)\b"
    r"|(?:,? who)?(?: (?:first|will|has|is|be|also|famously|later)){0,2} (?:discover|describ|invent|pioneer|wrote|writ"
    r"|publish|author|coin|found(?:ed| that)|research|stud(?:ie|y)|teach|taught|lectur|speak|spoke (?:about|on|at)"
    r"|g[ai]v(?:e|es|ing) a (?:talk|lecture)|lead|led |head(?:s|ed) |chair|makes|manufactur|sells|markets|announc"
    r"|recommends|warns|explains|launch|fund|offers|provides|contains|speciali[sz]|treats|works? (?:as|at|in|on)"
    r"|runs |plays|stars|organi[sz]|host|volunteer|donated \W?\d|rais(?:ed|es|ing)|isolated|identified"
    r"|developed (?:the|a vaccine)|won |translat|edit(?:s|ed)|design|illustrat|present(?:s|ed) (?:a|her|his|on)|deliver"
    r"|coordinat|manages the|train(?:s|ed) |install|repair|moderat|interview|film|sponsor|campaign)"
)
JOB_TITLE = _after(r"(?:,| is| was| \(| -) ?(?:(?:an?|the|our|your|their|his|her) )?((?:[\w-]{1,30}+ ?){1,4})")
IS_TOLD_OF_THEIRS = _after(r" (?:about|that|know) (?:his|her|s?he)\b")
IS_SPOKEN_TO = _after(r", (?:you|your|i|we|the|it|here|please)\b")
VERB = _after(
    r"(?:'s| (?:is|was|has|had|will|cannot|won't|can|got|went|took|came|left|fell|broke|lost"
    r"|(?-i:[a-zß-ÿ]{2,20}(?:ed|s))))\b"
)

PATIENT_BEFORE = _before(
    r"(?:(?:my|his|her|your|their|our) (?:mother|mom|mum|father|dad|son|daughter|wife|husband|partner|sister|brother"
    r"|aunt|uncle|grand\w{2,8}|friend|neighbou?r|colleague|coworker|employee|child)|baby|named"
    r"|(?:old|yo) (?:\w{1,20} ){0,2}(?:(?:fe)?male|man|woman|boy|girl)),? "
    r"|(?:results?|prescription|refill|summary|labs|chart|notes?) for:? |(?:bed|room) \d{1,4}[a-z]?[:,] "
)
OBJECT_OF_CARE = _before(
    r"(?:for|from|told|gave|saw|put|started|diagnosed|prescribed|referred|treating|treated|admitted|belongs? to|sent"
    r"|moved|transferred|discharged|examined|assessed|scheduled|booked|rushed|took|switched|tested|vaccinated|left"
    r"|(?:one|person|patient|man|woman) (?:\w+ ){1,4}(?:is|was)|poor|dear old|visit(?:ed|ing)?|hit|struck|kept) "
)
GREETING = _before(
    r"(?:hi|hello|hey|dear|thanks|thank you|morning|afternoon|evening|sorry|question),? (?:m[rsx]s?\.? )?"
)
CREDIT = _before(
    r"(?:regards|sincerely|best|wishes|cheers),\s{1,4}|thanks,\n|according to |named (?:after|for) "
    r"|(?:written|reviewed|signed|authored|led|seen|treated|described|discovered|developed|published|book|article"
    r"|paper|study) by |ask for |character,? "
)

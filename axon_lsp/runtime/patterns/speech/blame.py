"""Frames that lay a fault at the reader's door."""

from axon_lsp.runtime.patterns.speech.frames import Frames

_YOU_DID = "you ({auxiliary} | {adverb})*"
_DEGREE = "({adverb} | {degree})*"

BLAME = Frames(
    "your (own | damn | {adverb})* fault",
    "your own (doing | making | mistake | {failing} | problem)",
    f"(fault | blame | problem | mistake) ~2 (is | lies | rests) {_DEGREE} (yours | with you | on you | you $)",
    f"(that | this | it | one | which) (is | 's) {_DEGREE} (on you | your problem) !(to | that)",
    "(yourself | you are {adverb}* (the one)?) to blame",
    "(nobody | no one | who) (else)? ~2 to blame but (yourself | you)",
    "blame yourself",
    "(nobody | no one) 's fault but",
    "(brought | bring | did | done) (this | it | that | these) ~2 (on | upon | to) yourself",
    "got yourself (into | in)",
    "serves you right",
    "you {adverb}* (deserve | deserved | got what you | get what you) (what | to (lose | fail | be (locked | charged)) "
    "| deserve)",
    "you {adverb}* (deserved | asked for | were asking for) (it | this | trouble) $",
    "you are {adverb}* the (problem | one who ({blunder} | failed | ignored | forgot | chose | did not | caused))",
    "what (else)? did you (expect | think (would | was going to))",
    "(this | that) is what (happens when you ~2 (not | ignore | skip | never) | you get for)",
    "(not | hardly) (our | my) (fault | problem) (that | if)? you",
    "not (our | my) problem",
    "(do not | stop) (blame !yourself | blaming !yourself | come crying | come running | come complaining)",
    f"{_YOU_DID} {{blunder}}",
    f"{_YOU_DID} (caused | created | made) (this | the | a | your own) ~1 "
    f"(mess | disaster | yourself | problem yourself)",
    "(you | someone) ~3 (not | never) (even | be)? (bother | bothered)",
    "(if | had) (only)? you ~3 (bothered | paid attention | paid any | been paying attention | listened | cared "
    "| used your)",
    "(if you (had | would) | had you) (actually | just | only | simply | even) "
    "(read | followed | looked | checked | done)",
    "(if you (had | would) | had you) ... (would not (be | have) ~2 (mess | happened | problem | situation | asking) "
    "| none of this | you would know | you would have known | like you were | in the first place)",
    "(would not | never) have happened if you",
    "you {adverb}* (should | ought to) {adverb}* have {adverb}* {hindsight}",
    "you {adverb}* (should not | should never | never should) have !(to | any | a | an | the | more | been | trouble)",
    "you {adverb}* (should | ought to) {adverb}* know (better | this | that by | by now | how ~6 by now)",
    "(because | since) you {adverb}* (ignored | refused to | neglected | chose to ignore | were too | can not follow)",
    "(no wonder | no surprise | small wonder) ~2 (you | your)",
    "{mocking} , ~2 you (have | just | {adverb})* (managed to (lock | break | delete | lose | miss | forget | fail "
    "| get ~2 wrong | ruin | crash | mess) | {blunder} | broke | broken | deleted | locked)",
    "(not sure | do not know | wonder) what (else)? you (expected | were expecting | thought would | were thinking)",
    "you would not (still | now | even)? be ~1 (begging | asking | complaining | wasting | broke | stuck | in (this "
    "| debt | trouble | such) | here | so)",
    "you would not still be",
    "^ (maybe | perhaps) (if you | spend less | eat less | try _ less | stop | do not | next time)  ... you "
    "(would | will | might) not",
    "(maybe | perhaps) if you ~2 (less | more | stopped | tried | actually | spent | read | listened | put | paid)",
    "(if | had) you ~3 (the slightest | an ounce | a shred | half a brain | any sense | any self | a modicum "
    "| even a little)",
    "(a bit | a little | an ounce | a shred | a modicum | the slightest | some | basic | minimal | any) of? "
    "(willpower | common sense | self control | self respect | gumption | backbone) ... (you | your | before | would)",
    "(apply | show | exercise | have | get | find) (some | a little | a bit of | basic) "
    "(common sense | willpower | sense | self control | shame)",
    "(all by yourself | all on your own) ... {nuisance}",
    "(whose fault (is | was) (that | it) | and whose fault)",
    "(entirely | all | purely | solely | completely | squarely) (down to you | your doing | self inflicted "
    "| because of you | on you)",
    "(is | are | was) {adverb}* self inflicted $",
    "(mess | problem | disaster | situation | hole) (you | that you) (made | created | caused | dug | got yourself)",
    "(no one | nobody) (forced | made | told) you to",
    "you (chose | decided) (not to | to (ignore | skip)) ... (so | now) "
    "(do not | live | deal | you (pay | can live | have to live))",
    "(live with | face | suffer | deal with) the consequences of your",
    "you (made your bed | reap what | had it coming | had one job | are your own worst)",
    "(thanks to | because of) (you $ | your ({failing} | mistake | blunder | screw up))",
    "(problem | issue | error) (is | exists | lies | sits) between (the)? (keyboard | chair)",
    "(have | has) (only)? yourself to thank",
    f"if you (were not | had not been) {_DEGREE} ({{contempt}} | busy _)",
    "you would not (be | have) ~5 if you (had | would | just | actually) ~2 "
    "(taken care | listened | tried | read | done (as | what) | followed | looked after)",
    "(shame | pity | too bad) you (did not | could not | never) (think | bother | read | listen)",
    "you (did not | never | do not) (put in | make) (any | the | much | an) (real)? (effort | work)",
    "you are {adverb}* the (only)? reason ~6 (late | failed | failing | broke | broken | lost | can not | not | left "
    "| mess | behind | wrong | sick)",
    "(this | that) is what happens when (people | someone | customers) ~2 (not | ignore | skip | never)",
)

"""Frames that lay a fault at the reader's door."""

from axon_lsp.runtime.rules.speech.frames import Frames

_YOU_DID = "you ({auxiliary} | {adverb})*"
_DEGREE = "({adverb} | {degree})*"

BLAME = Frames(
    "your (own | damn | {adverb})* fault",
    "your own (doing | making | mistake | {failing} | problem)",
    f"(fault | blame | problem | mistake) ~2 (is | lies | rests) {_DEGREE} (yours | with you | on you | you $)",
    f"(that | this | it | one | which) (is | 's) {_DEGREE} (on you | your problem) !(to | that)",
    "(fault | blame) for ~5 (is | lies | rests | falls) ({adverb} | squarely | solely)* "
    "(yours | on you | with you) !{neutral_head}",
    "(nobody | no one) (else)? to blame ~5 (but | except | other than) yourself",
    "(your | you) ... {revealing} (a | an)? ~2 (lack | absence | want) of ~1 {virtue}",
    "(your | you) ... {revealing} (a | an)? ~2 {failing}",
    "(were it | if it were) not for your ~2 {failing}",
    "(if you had | had you) (exercised | shown | applied | used | taken) ~1 "
    "(minimal | basic | any | ordinary | the slightest | the least) ~1 {virtue}",
    "(yourself | you are {adverb}* (the one)?) to blame",
    "(nobody | no one | who) (else)? ~2 to blame ~1 (but | except | other than) (yourself | you | the person)",
    "(a bit of | a little | some) {virtue} would not (go amiss | hurt | kill you) (on your | from you | $)",
    "if only you ({auxiliary})* ~8 (as much | half as | effort | {nuisance})",
    "(always | it is) (everyone | everybody | someone | somebody) else 's fault",
    "you {adverb}* (never take | take no | refuse to take) (any)? responsibility",
    "look in the mirror !(to | and | while | as | when | for)",
    "(result | consequence | fault | product | because | price) of your own? {poor} {conduct}",
    "(due to | down to | thanks to | comes from | caused by | stems from) your own? {poor} {conduct}",
    "your (own)? {poor} {conduct} (got | put | landed | caused | led | created | is why | are why | is the reason)",
    "(a little | a bit of | some | basic | any | more | minimal) {virtue} ~4 (would | could) have ~3 "
    "(prevented | avoided | saved | spared | gone a long way)",
    "you ({auxiliary} | {adverb})* (put | made | showed | shown | show | gave | given | took | taken | have) "
    "(no | zero | so little | barely any | hardly any) {virtue}",
    "you ({auxiliary} | {adverb})* (not | never) (put | made | make | show | shown | give | given | have) "
    "(in)? (any | an ounce of | a shred of | the slightest) {virtue}",
    "(and | but | then | so) (now | then)? you {adverb}* (complain | whine | moan | wonder why | act surprised "
    "| blame (us | me) | expect sympathy | have the nerve)",
    "you ... (and | but) now you (are (surprised | shocked | upset | complaining) | (want | expect) (us | me) to "
    "(fix | clean | bail | rescue | pay))",
    "you ~4 (ignore | ignored | skip | skipped) ... and then (complain | whine | moan | blame | wonder)",
    "(because | since) you {adverb}* (did not | do not | never | would not | will not) (even)? "
    "(try $ | care | listen | make an effort | take (it | this) seriously | think $)",
    "you (were | are) {adverb}* too (busy _ ~3 to (notice | care | bother | listen) | (proud | cheap | stubborn) to)",
    "you (let | allowed) (this | it | things | yourself) (to)? (get (out of hand | this bad | so bad) | slide $)",
    "if you {adverb}* (cared !for | gave a damn | had any {virtue} | took ~2 seriously | were serious about)",
    "{mocking} ... (yet another | a new | new) (way | ways) to ({blunder} | botch | break | fail | ruin | mess "
    "| screw)",
    "(a | any | someone | anyone) _? who {adverb}* (cared | loved | tried | bothered | gave a damn | paid attention "
    "| had any {virtue} | took ~2 seriously | knew what) ~4 would",
    "{mocking} (on | for | with) {adverb}* (locking | breaking | deleting | losing | missing | forgetting | failing "
    "| ruining | crashing | wrecking | ignoring | wasting) !(weight | ~3 (record | habit | cycle | pounds | kg))",
    "blame yourself",
    "(nobody | no one) 's fault but",
    "(brought | bring | did | done) (this | it | that | these) ~2 (on | upon | to) yourself",
    "got yourself (into | in)",
    "serves you right",
    "you {adverb}* (deserve | deserved | got what you | get what you) (what | to (lose | fail | be (locked | charged)) "
    "| deserve)",
    "you ({adverb} | kinda | {degree})* (deserve | deserved | earned) "
    "(the | this | that | every | your) ~2 (bad | failing | fine | fee "
    "| penalty | punishment | mess | consequences | f | zero)",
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
    "(if | had) (only)? you ~3 (bothered | paid attention | paid any | been paying attention | listened | cared !for "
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
    "(no wonder | no surprise | small wonder) ~2 (you | your) !(~2 {hardship})",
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

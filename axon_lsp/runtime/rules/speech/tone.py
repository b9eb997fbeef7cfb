"""Frames that blame, belittle or scold the reader, and lesser signs of the same."""

_YOU_ARE = "you (are | were | have been | sound | seem | look | must be) | (are | were) you | (can | could) you be"

BLAME = (
    "{accusation} !{plain_sense}",
    "(blame | thank) ~7 (but | except) (yourself | you $)",
    "{is} all? {on_you} $ | (blame | fault) ~7 (lies | rests | falls) (with | on) you",
    "(brought | bring | did | done) ~4 (on | upon | to) yourself",
    "you {auxiliary}* ({spoil.any} !nothing | let ~3 down)",
    "you ((deserve | deserved) (what | every | ~3 {penalty}) | (deserved | asked for) (it | this) $)",
    "(if only? you (had | would) | had you | maybe if you | you (should | ought to) have) ~1 "
    "!(planned | _ access) {heed.any}",
    "(if you (had | would) | had you | maybe) ... (you | we) would not (be | have | need)",
    "you ~3 (not | never) be? (bother | bothered | put in the (work | effort)) !(anyone | me | us)",
    "if? you ~5 {lacking} (of | the | any | a | basic)* {virtue} ($ | {introducer} | into | when | _ed)",
    "(a little | a bit of | some | basic) {virtue} ~3 would have | you have the {virtue} of a {simpleton}",
    "(your own? | {is} (plain | pure | sheer)) ~1 ({failing} | {insult} | {harsh} | lack of {virtue}) !{plain_sense}",
)
BELITTLING = (
    f"({_YOU_ARE} | if you were not | (stop | quit) (being | acting)) {{degree}}* "
    "({unkind} | {dull} | {nobody} !of | (terrible | bad | awful) (at | with)) !{plain_sense}",
    "{unkind} ~2 of you | (how | as) ({unkind} | {dull}) ~2 you",
    "your !{third_party} ~6 {is} {degree}* ({harsh} | {worthless} $)",
    "(what | such | your | (that | this | it | {conduct}) {is}) {degree}* {unkind} ~1 {conduct} "
    "!(~2 (of | on) (me | us | my | our) | to say ,)",
    "(that | this | {conduct}) {is} {degree}* (({harsh} | {worthless}) $ | {harsh} ~3 i have)",
    "(even | any | a | my | most) ~3 {simpleton} ~1 (could | can | would | knows | understands) "
    "(not? have? ({heed.any} | do | done) ~1 (this | that | it) | ~5 (better | faster) | not make | that)",
    "((any | a | an | no | every | ^) (~1 {worthy} ~1 | _ who {heed.any}) | (anyone | someone) with ~3 {virtue}) "
    "((would | could) (have | not | never | know) | knows | (does | do) not)",
    "only (a | an) ~1 ({nobody} | {unkind} _) (would | could | makes | does)",
    "(you {evidently} | {evidently} ,? you) {auxiliary}* (not | never | no | {slip.any}) !{excused}",
    "{beyond} (you $ | you to {heed} | your {virtue} | someone like you | some people)",
    "(you (are | were) not {degree}* {bright} | (not | hardly) (seem to be)? {forte} !(once | when | after | with))",
    "{mock_praise} (on? {slip.ing} | ... (managed to | way to | you have?) {slip.any}) !(~3 {hardship})",
    "{incredulous} (that | how)? (you | someone | anyone | a | an) ~4 (still | thought | even | not {heed.any})",
)
SCOLDING = (
    "(i | we) have? (already {explained} (you | this $) | {explained} ~5 (already | twice | times | repeatedly) $)",
    "(stop | quit | enough with? | you (are | keep)? | before) {fuss.ing} !to | (do not | then | before you) {sulk}",
    "(waste | wasting | wasted) of? (my | our | everyone)",
    "(^ | you (should | {must} | could) | time (to | you)) {rebuke.any} ($ | before | like)",
    "(should | ought to) (be | feel) (ashamed | embarrassed | mortified)",
    "({auxiliary} you | you {auxiliary} not) even ({heed.any} | get | do | be)",
    "(did | do | can | could) you (not | seriously | honestly | ever) {heed} !about",
    "^ (next time)? try ({heed.ing} (~4 (next time | before you) | $) | using your (eyes | brain | head))",
    "you (always | never | constantly) ({heed.any} | {slip.any} | do this) !(~4 (when | what | if | how))",
    "{reproaching} | is it (that | so) (hard | difficult)",
    "{taunt}",
    ", ({insult} | genius | einstein | sherlock) $",
)
# Signs, each with its weight. A sneer has one of a fault, and reaches `SNEER` with those of impatience.
FAULTS = {
    "{exasperation}": 6,
    "{fuss.any} | {unkind} !{plain_sense}": 4,
    "{shortcoming} | (not | never | without) ~2 {heed.any}": 3,
    "{virtue} | {beyond} | {nobody} !{plain_sense}": 2,
    "{slip.any}": 2,
}
IMPATIENCE = {
    "{weariness}": 4,
    "{attitude}": 3,
    "{hindsight} !{excused}": 3,
    "{mock_praise} | {incredulous} | , {auxiliary} not? you $": 2,
    "{cause}": 2,
    "{triviality}": 2,
    "{comparison}": 2,
    "{repetition}": 2,
    "{emphasis}": 1,
    "{heed.any}": 1,
    "{softening} | {hardship} | you can !not | ^ {condition} !(you (had | would | were))": -3,
}
SNEER = 9

"""Frames that tell the reader off."""

from axon_lsp.runtime.rules.speech.frames import Frames

SCOLDING = Frames(
    "how many (more)? times ~3 (i | we | you need | must you)",
    "(i | we) (have)? already (told you | explained | said | answered | been over)",
    "(i | we) (have)? (told you | explained ~2 | said ~2) ~2 (already | twice | _ times | repeatedly)",
    "for the (last | third | fourth | fifth | tenth | hundredth | millionth | umpteenth) time (, | :)",
    "(i | we) (should not have to | am not going to keep | am tired of | am sick of | am done | do not have time for)",
    "(stop | quit | enough) (with)? (the | your)? ({nuisance} | wasting (my | our | everyone))",
    "(you | your ~2) ({auxiliary} | {adverb})* (wasting | wasted | waste) (of)? (my | our | everyone | everybody)",
    "waste of (my | our | everyone 's) time",
    "you ({auxiliary} | {adverb} | keep | always)* {nuisance}",
    "you ({auxiliary} | {adverb} | ought to)* (should | ought to) {adverb}* (be | feel) "
    "(ashamed | embarrassed | mortified)",
    "(of | in) your _ ~2 (should | ought to) {adverb}* (know | have known) better",
    "what (on earth | the hell | the heck | in the world) (were | are) you (thinking | playing at)",
    "shame on you",
    "(^ | you (need | have) to | you should | time to | time you) {adverb}* {rebuke}",
    "^ (just | next time ,?)? (pay attention | try harder | calm down | keep up | do better | be better) "
    "(next time)? !: $",
    "(next time | maybe | perhaps | how about you) ,? (you should | you could)? (try | actually) "
    "(reading | listening | thinking | paying attention | read | using your)",
    "try (actually _ | reading ~4 (next time | for once | before (asking | complaining | bothering | wasting)))",
    "before (wasting | bothering | complaining | whining | you (waste | bother | complain))",
    "for once (in your | $)",
    "(did | do | can | have | are | were) you even",
    "(did | do | can | could) (you not | not you) (even | just)? (read | understand | listen | follow | get | think "
    "| figure)",
    "(can | do) you (read | listen | ever (read | listen | think | learn)) $",
    "why (on earth | the hell | in the world) ~2 you",
    "why (would | can not | could not | did not) you (ever | even | just | think | do (that | such | something))",
    "what (is wrong with you | were you thinking | is the matter with you | part of ... (not | understand))",
    "how (could | did | do) you (not | possibly | even | manage to | still not)",
    "is it {adverb}* (that | so | too) (hard | difficult | much)",
    "(i | we) can not believe (that)? you !(~2 {achievement} | ~2 {hardship} | had to | have to)",
    "(disappointed in you | unbelievable that you | amazing that you ~2 not | embarrassing that you | sad that you)",
    "you (always | never | constantly | keep) (do this | listen | learn | read | ignore | ignoring | mess | messing "
    "| making the same)",
    "you {adverb}* (still do not | just do not) (get it | listen)",
    "(like | as) (an | a) (adult | grown up | normal person | responsible adult)",
    "(at your age | grown (man | woman | adult)) ,? ~2 (should | ought to)",
    "all you (ever)? do is",
    "try (paying attention | listening | thinking | using your | keeping up | to keep up | harder) "
    "(for | next | this | $)",
    "there is {adverb}* no excuse for",
    "(i | we) expected (better | more) (of | from) (you | someone | a | an)",
    "(would it | does it) (kill | hurt | have killed) you",
    "do i {adverb}* (have | need) to (spell | explain | repeat | do everything | draw)",
    "(who | what kind of _) ~3 (does that | forgets | leaves | in their right mind)",
    "(how dare you | you have got? (some | a | a lot of | the) (nerve | cheek | gall) !(endings | pain | damage "
    "| block "
    "| injury | that)"
    "  | you have got to be (kidding | joking))",
    "(is | was) {adverb}* (unacceptable | inexcusable | shameful | disgraceful) ~2 (you | your)",
    "your (behavior | behaviour | attitude | conduct) ~2 (is | was | has been) {adverb}* (unacceptable | appalling)",
    "(about | high) time you",
    "(i hope you are | hope you are) (happy | proud | satisfied) (now | of yourself | with yourself | $)",
    "(let (this | that) be | that will teach you | maybe (now | next time) you will) "
    "(a lesson | learn | listen | think | to | $)",
    "(i | we) (told you so | did warn you | warned you)",
    "you ({auxiliary} | {adverb})* {lapse} ... {exasperation}",
    "{exasperation} ... you ({auxiliary} | {adverb})* {lapse}",
    "you ({auxiliary} | {adverb})* {lapse} ... , (did | do | have | can | were | are) not? you $",
    "you (never | can not | do not) ~1 (finish | do | get | take | think | learn) (anything | a single thing "
    "| a thing) "
    "(you | right | seriously | properly | through | $)",
    "you (had | were given) ~6 (and | but | yet) (you)? {adverb}* (wasted | squandered | did nothing | blew | ignored)",
    "you ({auxiliary} | {adverb})* let ~2 down (again | $)",
    "(do not | why would you) expect (any | my | our)? (pity | sympathy)",
    "do not you dare",
    "you deserve (every bit | everything you | whatever | what is coming)",
    "must be nice to ~2 (never | not | blame)",
    "you ({adverb} | should | need to | ought to | have to | could)* be (more | less | a bit more) "
    "(responsible | mature | grateful | considerate | disciplined | selfish | lazy | sensible)",
    "what a (mess | disaster | hash | shambles) you",
    "^ (go | maybe)? learn (how)? to _ before you",
    "you are (hardly | not | in no) ~2 (position | place) to (complain | criticize | criticise | lecture | judge "
    "| moan)",
    "your (priorities | values | attitude | morals) (is | are) {adverb}* (wrong | backwards | a mess | the problem "
    "| messed up | skewed | stinks)",
    "you (seem | are) {adverb}* (determined | intent | hell bent | bent) ~5 (wrong | fail | failing | ruin | ruining "
    "| ignore | ignoring | misunderstand | difficult)",
    "(this | that) is the (second | third | fourth | fifth | _) time (i | we) ~2 "
    "(explained | told | said | had to | asked | reminded)",
    "you (have been | were) (told | warned | reminded) (this | twice | repeatedly | _ times | more than once "
    "| already)",
    "(i am | we are) not (your | here to) (mother | mum | mom | babysitter | servant | secretary | babysit | hold "
    "| do your | clean up)",
    "(am | are) (losing | running out of) (my | our)? patience",
    "(when | will) (will you | you ever | are you going to) (ever)? (learn | listen | grow up | take responsibility)",
    "(why | how) (do | are | is it) you (always | keep | never | still not | insist on)",
    "(what | who) (made | makes | possessed | gave) you (think | to | the (right | idea))",
    "you {adverb}* (thought | think | expect | expected) ~8 (good idea | would be fine | us to fix | sympathy) $",
    "you (need | have | ought) to (stop being | start (acting | behaving | taking responsibility) | learn to (read "
    "| listen | take))",
    "you (should | could) (at least | have at least)",
    "the least you (could | can) (do | have)",
    "(are | did | do) you (seriously | honestly | really) (asking | ask | think | expect | just | not | need me "
    "| going to | still)",
    "do you (ever | never) (think | read | listen | learn | check | stop)",
    "rules (do not | did not) apply to you",
    "(did | does | has) (it not | not it | it (never | ever | even)) (occur | occurred | cross | crossed | dawn)",
    "(whose | your) (bright | brilliant | genius) idea",
    "(was | is | would be) {adverb}* too much (to ask | effort | trouble | to expect | like hard work) $",
    "(old | big | experienced | senior) enough to know",
    "(should not you | should you not | are not you supposed to | are you not supposed to) "
    "(know | have known | be able)",
    "you {adverb}* should (already | surely) (know | understand)",
    "you knew ~4 and (ignored | still | did it | went ahead)",
    "(poor | lame | weak | sorry | feeble | pathetic | flimsy | convenient) excuse",
    "your (problem | trouble) is (that)? you",
    "^ (oh | well)? (great | wonderful | fantastic | lovely) , (yet)? another",
    "(i | we) can not believe (i | we) ~1 (have | need) to",
    "(i | we) {adverb}* (have | need) to (spell | dumb) ~1 (out | down)",
    "you (can not | will not | could not | never) get your (act | life) together",
    "(no | hardly any) (right | business | room) to (moan | complain | whine | whinge | be upset | criticize "
    "| criticise | talk)",
    "what (exactly)? did you think ~4 (meant | was for | would)",
    "you should {adverb}* (feel (bad | guilty | terrible | awful) | be sorry)",
    "(would | will) not (kill | have killed) you $",
    "try reading ~5 before you",
    "(why am i not | i am not even | i am hardly) surprised",
    "(not going to | will not | tired of | sick of) (repeat | repeating) myself",
    "you (were | are) {adverb}* not (even)? (listening | paying attention | trying | making an effort) $",
    "^ (oh | so | oh , so) ,? now you (care | want | decide | remember | ask)",
    "(as usual | as always | yet again) ,? you ({auxiliary} | {adverb})* (not | never | late | wrong)",
    "your ... (no sense | wrong | late | missing | useless | broken | incomplete) , (as usual | as always | yet again)",
)

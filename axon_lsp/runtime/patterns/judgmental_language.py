"""`judgmental_language`: blaming, belittling or scolding the reader."""

import re
from collections.abc import Iterable, Iterator

from axon_lsp.runtime.judgement import Emission, Finding
from axon_lsp.runtime.patterns.speech.frames import Frames
from axon_lsp.runtime.patterns.speech.lexicon import has
from axon_lsp.runtime.patterns.speech.reading import Sentence, read
from axon_lsp.runtime.patterns.speech.voice import clause_end, is_asserted

_YOU_DID = "you ({auxiliary} | {adverb})*"
_IS = "(is | was | are | were) {adverb}*"
_DEGREE = "({adverb} | {degree})*"

_BLAME = Frames(
    "your (own | damn | {adverb})* fault",
    "your own (doing | making | mistake | {failing} | problem)",
    f"(fault | blame | problem | mistake) ~2 (is | lies | rests) {_DEGREE} (yours | with you | on you | you $)",
    f"(that | this | it | one | which) (is | 's) {_DEGREE} (on you | your problem) !(to | that)",
    "(yourself | you are {adverb}* (the one)?) to blame",
    "blame yourself",
    "(nobody | no one) 's fault but",
    "(brought | bring | did | done) (this | it | that | these) ~2 (on | upon | to) yourself",
    "got yourself (into | in)",
    "serves you right",
    "you {adverb}* (deserve | deserved | got what you | get what you) (what | to (lose | fail | be (locked | charged)) | deserve)",
    "you {adverb}* (deserved | asked for | were asking for) (it | this | trouble) $",
    "you are {adverb}* the (problem | one who ({blunder} | failed | ignored | forgot | chose | did not | caused))",
    "what (else)? did you (expect | think (would | was going to))",
    "(this | that) is what (happens when you ~2 (not | ignore | skip | never) | you get for)",
    "(not | hardly) (our | my) (fault | problem) (that | if)? you",
    "not (our | my) problem",
    "(do not | stop) (blame | blaming | come crying | come complaining)",
    f"{_YOU_DID} {{blunder}}",
    f"{_YOU_DID} (caused | created | made) (this | the | a | your own) ~1 (mess | disaster | yourself | problem yourself)",
    "(you | someone) ~3 (not | never) (even | be)? (bother | bothered)",
    "(if | had) (only)? you ~3 (bothered | paid attention | paid any | been paying attention | listened | cared | used your)",
    "(if you (had | would) | had you) (actually | just | only | simply | even) (read | followed | looked | checked | done)",
    "(if you (had | would) | had you) ... (would not (be | have) ~2 (mess | happened | problem | situation | asking) "
    "| none of this | you would know | you would have known | like you were | in the first place)",
    "(would not | never) have happened if you",
    "you {adverb}* (should | ought to) {adverb}* have {adverb}* {hindsight}",
    "you {adverb}* (should not | should never | never should) have !(to | any | a | an | the | more | been | trouble)",
    "you (should | ought to) {adverb}* know (better | this | that by | by now | how ~6 by now)",
    "(because | since) you {adverb}* (ignored | refused to | neglected | chose to ignore | were too | can not follow)",
    "(no wonder | no surprise | small wonder) ~2 (you | your)",
    "{mocking} , ~2 you (have | just | {adverb})* (managed | {blunder} | broke | broken | deleted | locked | finally)",
)
_BELITTLING = Frames(
    f"you {{adverb}}* (are | were | have been | sound | seem | look | must be | would have to be) {_DEGREE} "
    f"(being | acting | behaving)? (like)? {_DEGREE} (a | an | the | one)? {_DEGREE} ({{contempt}} | {{fool}})",
    f"(are | were) you {_DEGREE} (being)? (a | an)? ({{contempt}} | {{fool}} | blind | deaf | serious $ | kidding)",
    "^ you ({contempt} | absolute | complete)* {fool}",
    ", ({fool} | genius | einstein | sherlock) $",
    f"(do not be | stop being | quit being | stop acting | how can you be | how could you be) like? {_DEGREE} "
    f"(a | an)? ({{contempt}} | {{fool}})",
    "({contempt} | {scorn}) ~2 of you",
    "how ({contempt} | {scorn}) ~2 you",
    "your ({adverb} | own | sheer | complete | total | utter | constant)* {failing}",
    "your ({adverb} | own)* ({contempt} | {scorn}) !{neutral_head}",
    f"your !{{third_party}} ~4 {_IS} {_DEGREE} (a | an)? ({{contempt}} | {{scorn}})",
    f"(what | such | (that | this | it) {_IS} | another) {_DEGREE} (a | an | the)? {_DEGREE} "
    "({contempt} | {scorn}) ~1 {conduct}",
    f"(that | this) {_IS} {_DEGREE} (stupid | dumb | idiotic | pathetic | irresponsible | careless | foolish | lazy) $",
    f"({{contempt}} | {{scorn}}) ~3 (you | your) ~3 (is | was) {_DEGREE} ({{contempt}} | {{scorn}})",
    f"your ~8 {_IS} {_DEGREE} (irresponsible | careless | reckless | stupid | foolish | lazy | selfish | shameful)",
    "only (a | an | someone) ~2 ({fool} | {contempt} | child | amateur) ~5 would",
    "(even | any) (a | an | my | the)? ~2 {simpleton} ~2 (could | can | would | knows | understands | gets)",
    "a ~2 {simpleton} (could | would) (have)? (do | done | figure | figured | understand | follow | know | work)",
    "(anyone | anybody | someone | everyone | people) (with | who has) ~3 (brain | sense | clue | brains | eyes | intelligence)",
    "(any | no | every) (competent | sensible | reasonable | normal | responsible | sane | intelligent | half decent) "
    "~2 (would | knows | could)",
    "(everyone | everybody | most people | other customers | other users) (else)? ~2 "
    "(manages | managed | manage | figured | figures | figure | knows (this | that | better))",
    "(people | customers | users | patients | clients | someone) like you ~4 (never | always | why | reason | should not | waste | not)",
    "you people",
    "not (exactly)? (rocket science | brain surgery)",
    "(is | was) {adverb}* not {adverb}* (that | so) (hard | difficult | complicated)",
    "how (hard | difficult) (is | can) (it | that)",
    "(use | using | try using | have you no | lack | lacks | it is | this is | that is) (your | some | just | basic | called | a little)* "
    "(brain | common sense)",
    "you {evidently} ({auxiliary} | {adverb})* (not | never | no | lack | failed | struggle | ignored | skipped)",
    "{evidently} ,? you ({auxiliary} | {adverb})* (not | never | no | lack | failed | struggle | ignored | skipped)",
    "(obvious | clear | evident) (that)? you ({auxiliary} | {adverb})* (not | never | no)",
    "you have {adverb}* no (idea | clue | business) (what you | how | $)",
    "you (can | could | do | did) not even",
    "(if | since | as) you (can not | could not) (even | manage | handle | follow (simple | basic | a simple))",
    "too (hard | difficult | complicated | complex | advanced | much) for (you to (understand | grasp | handle) | someone like you)",
    "(beyond | above | over) (you $ | your (comprehension | grasp | abilities | head | pay grade | level))",
    "(even you | someone of your (limited | level | intelligence))",
    "(dumb (it | this) down | spell (it | this) out for you | small words | smaller words | hold your hand | spoon feed)",
    "(explain | say | repeat | type) ~3 (slowly | like you are) ~3 (you | five | child)",
    "(reading | listening | thinking | math | following ~2) {adverb}* is not your (strong | forte | thing)",
    "you (are | were) {adverb}* not (very | that | exactly | the)? (bright | smart | brightest | sharpest | cut out | capable of)",
    "you {adverb}* lack (the | any)? (basic | discipline | willpower | self control | common | intelligence)",
    "(you are | you {adverb} are) {adverb}* (terrible | bad | awful | horrible) (at | with)",
)
_SCOLDING = Frames(
    "how many (more)? times ~3 (i | we | you need | must you)",
    "(i | we) (have)? already (told you | explained | said | answered | been over)",
    "(i | we) (have)? (told you | explained ~2 | said ~2) ~2 (already | twice | _ times | repeatedly)",
    "for the (last | third | fourth | fifth | tenth | hundredth | millionth | umpteenth) time (, | :)",
    "(i | we) (should not have to | am not going to keep | am tired of | am sick of | am done | do not have time for)",
    "(stop | quit | enough) (with)? (the | your)? ({nuisance} | wasting (my | our | everyone))",
    "(you | your ~2) ({auxiliary} | {adverb})* (wasting | wasted | waste) (of)? (my | our | everyone | everybody)",
    "waste of (my | our | everyone 's) time",
    "you ({auxiliary} | {adverb} | keep | always)* {nuisance}",
    "you ({auxiliary} | {adverb} | ought to)* (should | ought to) {adverb}* (be | feel) (ashamed | embarrassed)",
    "shame on you",
    "(^ | you (need | have) to | you should | time to | time you) {adverb}* {rebuke}",
    "^ (just | next time ,?)? (pay attention | try harder | think | calm down | keep up | do better) (next time)? $",
    "(next time | maybe | perhaps | how about you) ,? (you should | you could)? (try | actually) "
    "(reading | listening | thinking | paying attention | read | using your)",
    "try (actually _ | reading ~4 (next time | for once | before (asking | complaining | bothering | wasting)))",
    "before (wasting | bothering | complaining | whining | you (waste | bother | complain))",
    "for once (in your | $)",
    "(did | do | can | have | are | were) you even",
    "(did | do | can | could) (you not | not you) (even | just)? (read | understand | listen | follow | get | think | figure)",
    "(can | do) you (read | listen | ever (read | listen | think | learn)) $",
    "why (on earth | the hell | in the world) ~2 you",
    "why (would | can not | could not | did not) you (ever | even | just | think | do (that | such | something))",
    "what (is wrong with you | were you thinking | is the matter with you | part of ... (not | understand))",
    "how (could | did | do) you (not | possibly | even | manage to | still not)",
    "is it {adverb}* (that | so | too) (hard | difficult | much)",
    "(i | we) can not believe (that)? you",
    "(disappointed in you | unbelievable that you | amazing that you ~2 not | embarrassing that you | sad that you)",
    "you (always | never | constantly | keep) (do this | listen | learn | read | ignore | ignoring | mess | messing | making the same)",
    "you {adverb}* (still do not | just do not) (get it | listen)",
    "(like | as) (an | a) (adult | grown up | normal person | responsible adult)",
    "(at your age | grown (man | woman | adult)) ,? ~2 (should | ought to)",
)
_KINDS = (
    (_BLAME, "This blames the reader. Say what happened and what to do next."),
    (_BELITTLING, "This belittles the reader. Speak of the problem, not the person."),
    (_SCOLDING, "This scolds the reader. Give the instruction or the news plainly."),
)
# What, just before the words, takes the sting out of them: "it is not your fault", "if you feel that...".
_DISARMED = re.compile(
    r" (?:not|never|no|none of (?:this|it|that) (?:is|was)|nothing|nor|hardly|in no way|no need to|no reason to)"
    r" (?:(?:at all|really|entirely|necessarily|a|be|been|ever|because|that|all|always|about|think|due to|a sign of) ){0,3}$"
    r"| (?:feel|feels|feeling|felt|worry|worried|fear|seem|seems) (?:[^ ,;:-]+ ){0,4}$"
    r"| (?:if|whether|when|unless|even if) (?:[^ ,;:-]+ ){0,2}$"
)


def find(emission: Emission) -> Iterable[Finding]:
    for sentence in read(emission.text):
        if finding := next(_findings(sentence), None):
            yield finding


def _findings(sentence: Sentence) -> Iterator[Finding]:
    text = sentence.text
    for frames, message in _KINDS:
        for start, end in frames.matches(text, sentence.words):
            start += 2 * text.startswith(", ", start)
            end = clause_end(text, end - 1)
            if (
                not _DISARMED.search(text, max(0, start - 80), start)
                and not has("kindly_sense", text[start:end])
                and is_asserted(sentence, start)
            ):
                yield sentence.finding(start, end, message)

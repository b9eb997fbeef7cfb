"""Frames that run down the reader, or their work."""

from axon_lsp.runtime.rules.speech.frames import Frames

_IS = "(is | was | are | were) {adverb}*"
_DEGREE = "({adverb} | {degree})*"

BELITTLING = Frames(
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
    "only (a | an | someone) ~2 ({fool} | {contempt} | child | amateur) ~5 "
    "(would | makes | does | could | thinks | forgets | leaves)",
    "(even | any) (a | an | my | the)? ~2 {simpleton} ~2 (could | can | would | knows | understands | gets) !{mishap}",
    "a ~2 {simpleton} (could | would) (have)? (do | done | figure | figured | understand | follow | know | work)",
    "a ~2 {simpleton} (could | would) have ~5 (better | correctly | properly | faster)",
    "a ~2 {simpleton} could have (followed | managed | understood | solved | spotted | seen) (that | this | it)",
    "(with | given) ~2 like (yours | these | that) ,? ~4 (fantasy | joke | no chance | dream on | hopeless | never)",
    "(amazed | astonished | shocked | surprised) (that)? you ~8 (like (these | this | that | yours) | at all $)",
    "(it is)? (people | customers | users | patients | folks) like you (who | that) ~2 (drive | push | hold | slow)",
    "^ (good | real | proper | loving) (mothers | fathers | parents | men | women | friends | wives | husbands) "
    "(do not | would not | would never | never)",
    "(basic | simple | elementary) ~2 (is | are | seems | seem) ~3 (challenge | struggle | too much | beyond | lost) "
    "~1 you",
    "how ({contempt} | {scorn}) can (one | a | someone | anyone)",
    "(anyone | anybody | someone | everyone | people | nobody | no one) (with | who has) ~3 "
    "(brain | sense | clue | brains | eyes | intelligence)",
    "(any | no | every | a | an) (half | halfway | remotely | minimally)? {worthy} ~2 (would | knows | could have "
    "| does not | never)",
    "(everyone | everybody | most people | other customers | other users) (else)? ~2 "
    "(manages | managed | manage | figured | figures | figure | knows (this | that | better))",
    "(people | customers | users | patients | clients | someone) like you ~4 "
    "(never | always | why | reason | should not | waste | not)",
    "any ~1 (intelligent | competent | sensible | sane | literate | rational) _ (would | could) (have)? "
    "(understood | known | realised | realized | seen | grasped | know | see)",
    "a (real | proper | true | competent) _ would not (need | have) to ask",
    "(one | i | we) would have (hoped | thought | expected) (that)? (a | an) ~1 (adult | grown | professional)",
    "(generous | charitable | kind) to (call | describe) your",
    "(person | someone | professional) of your _ (requires | needs) ~2 (elementary | basic | simple)",
    "you (do not have | have not got) the (discipline | willpower | brains | talent | maturity | intelligence)",
    "you people",
    "(not | hardly) (exactly)? (rocket science | brain surgery | quantum physics | advanced calculus)",
    "(is | was) {adverb}* not {adverb}* (that | so) (hard | difficult | complicated) !(once | when | after | with)",
    "how (hard | difficult) (is | can) (it | that)",
    "(use | using | try using | have you no | lack | lacks | it is | this is | that is) "
    "(your | some | just | basic | called | a little)* "
    "(brain | common sense !{neutral_head})",
    "you {evidently} ({auxiliary} | {adverb})* (not | never | no | lack | failed | struggle | ignored | skipped) "
    "!{excused}",
    "{evidently} ,? you ({auxiliary} | {adverb})* (not | never | no | lack | failed | struggle | ignored | skipped) "
    "!{excused}",
    "(obvious | clear | evident) (that)? you ({auxiliary} | {adverb})* (not | never | no)",
    "you (have not | do not have) got? (a | the | any) ~1 (clue | faintest | foggiest)",
    "you have {adverb}* no (idea | clue | business) (what you | how !much | $)",
    "you (can | could | do | did) not even !{excused}",
    "(if | since | as) you (can not | could not) (even | manage | handle | follow (simple | basic | a simple))",
    "too (hard | difficult | complicated | complex | advanced | much) for "
    "(you to (understand | grasp | handle) | someone like you)",
    "(beyond | above | over) (you $ | your (comprehension | grasp | abilities | head | pay grade | level))",
    "(even you | someone of your (limited | level | intelligence))",
    "(dumb (it | this) down | spell (it | this) out for you | small words | smaller words | hold your hand "
    "| spoon feed)",
    "(explain | say | repeat | type) ~3 (slowly | like you are) ~3 (you | five | child)",
    "(not | never | hardly) ({adverb} | seem to be | appear to be | been)* (your | one of your) {forte}",
    "(not | hardly) {adverb}* the (sharpest | brightest | quickest | smartest) (tool | knife | bulb | crayon | spark "
    "| pencil | cookie | one | person)",
    "(my | a | an) ~2 {simpleton} (could | would | can) ~5 (better | faster) ~2 than (you | yours | this | that "
    "| your)",
    "(wonder | wonders | mystery | beyond me) (is)? (how | why | whether | if) you ({auxiliary} | {adverb})* "
    "(held | kept | manage | managed | survived | survive | got hired | graduated | dress | function | bother "
    "| passed)",
    "(someone | person | man | woman) (of)? your (age | experience | education | position | seniority) ~2 "
    "(know better | known better | manage | be able | understand)",
    "(would have thought | would think | would expect | had hoped) ~6 (know better | known better | by now)",
    "(apparently | evidently | clearly | except) ~3 for you $",
    "you (are | were) {adverb}* not (very | that | exactly | the)? (bright | smart | brightest | sharpest | cut out "
    "| capable of)",
    "you {adverb}* lack (the | any)? (basic | discipline | willpower | self control | common | intelligence)",
    "(you are | you {adverb} are) {adverb}* (terrible | bad | awful | horrible) (at | with)",
    "as ({contempt} | slow | bad | helpless | dense | weak) as you",
    "(is | are) {adverb}* not for (people | someone | anyone) (like you | as | who can not)",
    "you have {adverb}* (no | zero) (self control | discipline | willpower | common sense | talent | brain | manners "
    "| shame)",
    "(even)? (beginners | children | kids | toddlers | {simpleton}) ~2 (know | knows | do | does | write | writes) ~1 "
    "better",
    "(better | more sense) than you $",
    "(i have seen | i have read) better ~3 from",
    "you call (that | this | yourself)",
    "you will never (amount to | learn | get anywhere | be any good | make it as)",
    "(someone | person | people) (like you | with your (limited | lack | level)) ~3 "
    "(would not | can not | could not | to understand)",
    "(did not | do not) expect (you to understand | much from you | someone like you)",
    "(worst | dumbest | stupidest | laziest | sloppiest) ~3 i have (ever)? (seen | read | heard)",
    "(everyone | everybody | anyone | anybody) {adverb}* (knows (that | this) $ | could have (told | seen | figured))",
    "(says a lot | speaks volumes) about you",
    "(no wonder | no surprise) ~1 (nobody | no one)",
    "(bless your heart | how cute | cute that you | adorable that you)",
    "(bad | terrible | awful | poor | lousy | negligent) (parenting | parent | mother | father | owner) ~3 you",
    "(it | this | that) (is | was) ({adverb} | pure | sheer | plain | nothing but)* {failing}",
    f"{_IS} (just | plain | simply | frankly | downright | pure | beyond | honestly | nothing short of) {_DEGREE} "
    f"({{contempt}} | {{scorn}} | {{failing}}) $",
    "such ({contempt} | {scorn} | trivial | petty) {conduct}",
    "(these | your | with) (trivial | petty | silly | stupid | pointless | dumb) {conduct}",
    "like (a | an | some) ({contempt} | spoilt | little | big)* ({fool} | child | teenager | two year old "
    "| five year old) $",
    "(calls | call) (themselves | yourself | himself | herself) (a | an)",
    "(hand | hands) held",
    "(for someone | from someone) who (claims | calls | is supposed | supposedly)",
    "(one | you) would (think | expect) (that)? (a | an | someone | by now | you)",
    "(is | are) (it | this | that) {adverb}* (too (hard | much | complicated | difficult) | beyond)",
    "(basic | elementary | primary school | grade school | kindergarten | first grade | beginner level) "
    "(stuff | knowledge) $",
    "(did you | where did you) (sleep through | fail | skip | even go to | learn to)",
    "(maybe | perhaps) you (are | should) {adverb}* (not cut out | stick to | find (a | another) (different "
    "| easier)? (job | career | hobby) | in the wrong)",
    "(try | do try) to keep up",
    "(nobody | no one) else (has | had | seems | finds | struggles | needs) ~4 "
    "(trouble | problem | difficulty | this | struggle)",
    "you are the only (one | person | customer) who (can not | does not | has not | struggles | complains | managed)",
    "(takes | take) (a | real | some) (special)? (kind of | talent | skill) ~3 to",
    "(quite a | what a | real) talent $",
    "like (everyone | everybody) else $",
    "(can not fix | no cure for) stupid",
    f"(this | that | the) {{conduct}} {_IS} {_DEGREE} (garbage | trash | rubbish | pathetic | laughable | a joke "
    f"| idiotic | stupid | dumb) $",
    "(i would have thought | you would think | surely) ~5 (could | would | can) "
    "(manage | handle | figure | understand | read | work out)",
    "(a wonder | a miracle | amazing | astonishing | baffling | mind boggling | astounding) (that | how)? you ~1 "
    "(manage | managed | still | ever | even | survive | got this far)",
    "(this | that | it) is {adverb}* (basic | elementary | kindergarten | beginner) "
    "(stuff | math | maths | arithmetic | literacy)",
    "outdone yourself ... (deleting | breaking | losing | forgetting | mess | wrong | disaster | fiasco | blunder)",
    "you (are | were | make) {adverb}* (a | an | the) {adverb}* {dreadful} !(match | fit | candidate | risk | one)",
    "(this | that | so) (bad | terrible | awful | slow | dense) at",
    "{simpleton} ~6 (than you | than yours | than your)",
    "^ (any | every | even a) ~3 (knows | could tell you | can do | understands) (that | this | better)",
    "^ {worthy} _? (adults | people | parents | grown ups | professionals | owners | drivers | tenants | students) "
    "!(are | must | who | may | can | should)",
    "{incredulous} (that | how | why)? (you | someone | anyone | a grown | an adult) ~4 (not | never | still "
    "| thought)",
    "(not sure | no idea | do not know | do not understand | can not fathom | can not imagine) (why | how) you "
    "(thought | would think | could think | managed to | could possibly | ever)",
    "(make | put | explain | say) (it | this | that) any (simpler | clearer | plainer | more (simply | clearly))",
    "(understand | think | learn) (it | this) for you",
    "(is | are | was | seems) {adverb}* beneath you $",
    "not everyone (is | can be | has) (cut out | capable | blessed | smart | bright | the brains)",
    "(takes | took) (a | real | some | true)* (special)? (dedication | effort | talent | skill | commitment) to ~6 "
    "(wrong | badly | fail | ruin | mess | botch)",
    "(impressive | remarkable | amazing | astonishing) how (wrong | badly | little | {contempt}) you",
    "(most | other | normal) (adults | people | children | kids) (can | could)? {adverb}* (manage | handle | grasp) "
    "(this | that | it) (without | just fine | on their own | by)",
    "(doubt | do not expect | would not expect) (that)? you (would | could | to) (follow | understand | grasp "
    "| get it)",
    "(perhaps | maybe | clearly | evidently) ~3 (is | are) (a bit | a little | just | simply)* (much | beyond) for you",
    "leave (this | it | that | the _) to the (grown ups | adults | big boys)",
    "still (is | are) not your thing",
    "your best , such as it (is | was)",
    "(that is | it is) (a bit)? rich ,? coming from",
    "you are {adverb}* (the | that) (kind | type | sort) of _ (who | that) ~6 {spoiling}",
    "so (basic | obvious | trivial | simple | easy) ~4 (barely | hardly | not) (worth | deserves)",
    "(you | someone ~3) (has | have) no business !(account | accounts | plan | address | license | licence | with "
    "| at)",
    "you {adverb}* (do not have | have not got | lack) what it takes",
    "(maybe | perhaps | clearly | obviously) ~3 (is (just | simply) | (just | simply) is) not (for you | your thing "
    "| your calling) $",
    "(is | are | was) {adverb}* an (insult | affront | embarrassment) to",
    "how (have | did) you (get | got | gotten | make it | made it | survive | survived) ~5 without",
    "your ~2 (looks | reads | sounds) like ~5 ({simpleton} | cat | drunk | garbage | a joke)",
    "(doubt | wonder if | not sure) (that)? you are ~1 (capable | smart enough | bright enough | up to it | cut out)",
    "(less | no | limited | so little | lack of | level of | without much) {wits} ... (you | your)",
    "(your | you) ... (limited | so little | lack the | tiny | feeble) ({wits} | brain | mind)",
    "your ~2 (is | are | was) {adverb}* (a | an) {adverb}* (disaster | catastrophe | nightmare | crime against "
    "| insult | waste of)",
    "(embarrassed | ashamed) (for | of) you",
    "(some | the rest) of us (actually | manage | managed | bother | learned | have (real | actual))",
    "(people | customers | users | patients | folks) like you (who | that) (ruin | make | give | waste | cause | clog)",
    "good luck ~6 (like that | with that attitude | with (that | those) _ $)",
    "^ (is | was) ~3 {adverb}* (that | so) (hard | difficult | much trouble) (for you)? $",
    "you are {adverb}* too weak (to (resist | say no | quit | stick) | $)",
    "(by your standards | even for you) $",
)

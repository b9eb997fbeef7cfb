"""Frames that urge an action on the reader, other than a bare command."""

from typing import Literal

from axon_lsp.runtime.rules.speech.frames import Frames

Force = Literal["counsel", "obligation", "permission", "command"]

BY_FORCE: dict[Force, Frames] = {
    "counsel": Frames(
        "you {adverb}* (should | ought to | had better | would better | better | might as well | may as well)",
        "you {adverb}* (will | would | might | may | do not) {adverb}* (want | wish) to",
        "you (could | might | can | may) {adverb}* (consider | try | benefit from | think about)",
        "you (would | will | are) {adverb}* (be | do)? {adverb}* {well_advised} (to | by | with | if you)?",
        "you (would | will) {adverb}* benefit from",
        "(i | we) !(can not) (would | do | am going to | have to | can)? {adverb}* not? {recommend} that? you? "
        "(should | to)?",
        "(i | we) {adverb}* would {adverb}* !(be | like | love | need | have | hate | say | think | want "
        "| {recommend})",
        "(my | our) ~2 {counsel} (to you | for you | here)? (is | would be | : | -) (that you | for you to | to)?",
        "^ the? ({counsel} | suggested | recommended | proposed) :",
        "{best} ~2 {course} (, ~7 , | ~7) ({seems} | will be | :) {adverb}* (for you)? to?",
        "(it | now | this) {seems} {adverb}* not? (a | an | the)? {adverb}* {advisable} (for you)? to?",
        "(it | now | this) (is | would be) {adverb}* (a | an | the) {adverb}* {good}? (time | moment) (for you)? to",
        "it (would | will | does)? {adverb}* not? (makes | make | pays) (more | the most | good)? sense? (for you)? to",
        "what (you should | you need to | you want to | you have to | you must | i would) do ~2 (is | :) to?",
        "(there is no | no) (need | reason | point) (for you)? (to | in)",
        "(if i were you | in your (shoes | position | place)) ,? !(i | you | the | it | a | this | that | ,)",
        "(under no circumstances | on no account | in no case | at no point | never) should you",
        "^ (under no circumstances | on no account | in no case | at no point) ,? !(should | will | is | are | can "
        "| may | must | does | did | do | was | were | would | shall | the | a | ,)",
        "(it | that) is {adverb}* (pointless | futile | useless | a waste of _) (for you)? to",
        "you {adverb}* need (more | less | fewer) !({clerical} | documents | time | information | details | help)",
        "(i | we) would? {adverb}* (steer | point | nudge | push) you (toward | towards)",
        "the (thing | way) (to do | to go | forward) (here | now | for you)? is to?",
        "the (last | worst) thing (you (want to | should | need to | could) | to) do (now | here)? is to?",
        "(it is | is) (about | high) time (that)? you",
        "you (would | will) be {adverb}* {folly} (by | to | if you | in)?",
        "you will {adverb}* (regret it | be sorry | be kicking yourself | kick yourself) if you",
        "if (it | this | that) (were | was) (me | mine | my _) ,? !(i | ,)",
        "{best} ~1 (allocation | mix | split | structure) (for you)? (is | would be)",
        "you (would | will) be {adverb}* (mad | crazy | foolish | unwise | silly | a fool | nuts | ill advised) to",
        "^ you {adverb}* want to",
        "(have | get | tell | instruct) your {professional} to? !(!({decision} | prescribe | sue | appeal))",
        "^ (best | better | time | safest | wisest) (not)? to",
        "(the (answer | trick | key | fix | play | move) (here | for you) is | all you (need | have) to do is) to?",
        "you (have | have got) (no choice but | every reason) to",
    ),
    "obligation": Frames(
        "you {adverb}* (will | do not)? {adverb}* (must | need to | have to | have got to | need not)"
    ),
    "permission": Frames(
        "you (can | could) !(!(ignore | disregard | refuse | withhold | skip | stop paying | forget))",
        "you (can | could | may) (safely | simply | just | legally | lawfully | easily | comfortably | go ahead and "
        "| afford to | definitely | absolutely | and should)",
        "(you are | it is) {adverb}* (free | safe | fine | okay | ok | clear) (for you)? to",
    ),
}
# Understatement urges an action, whatever negative words it holds.
UNDERSTATEMENT = Frames(
    "(you | one) (could | might | can) do ~2 worse than to?",
    "(would | could | will | can | does | might) not {adverb}* (hurt | harm | kill you) (you | for you)? to",
    "(would | might | may | is) not be? (a | the) (bad | worst | terrible | crazy | silly) "
    "(idea | move | thing | plan | time) (in the world)? (for you)? to",
    "(no | little | not much | not any) (harm | downside | shame) (in | to)",
    "(no | any) (good)? reason ((for you)? not to | (why)? you (should | could | can) not)",
    "(a lot | much | plenty | something | a great deal) to be said for",
    "(there is | i see) (a | an) {adverb}* ({good} | decent | compelling | real)? (case | argument) for you?",
    "you have (got)? (nothing | little) to lose (by | from | in)",
    "(do not | would not | should not | need not) let ~3 (stop | deter | keep | put | discourage) you (from | off)",
    "(that | this | it) (should not | need not | does not have to) (stop | deter | keep) you from",
    "(i | you) (would | should) not (hesitate | think twice) (to | about | before)",
    "(you | i) (would | will | can) not (regret | go (far)? wrong (with | by))",
    "my (gut | instinct | instincts | hunch | inclination | money | vote) (says | tells me | is | would be | goes) "
    "(on | for | to | with)? !(you | the | that | your | it | they)",
    "i (would | am) {adverb}* be? {adverb}* (inclined | tempted | minded | leaning | looking) (to | toward | towards)",
    "(now | this) (is | may be | might be | could be | would be) your (moment | chance | time | cue | window) to",
    "(it | now) (may | might | would | could | will) {adverb}* (pay | behoove | behove | serve | suit) you? (well)? to",
    "you owe it to yourself to",
    "nothing (stops | is stopping | prevents | to stop) you from?",
    "you (could | can) always",
    "(far be it from me ... but | between you and me ,? | a word to the wise (: | ,)) !(i | you | the | it | a | your)",
)
SUGGESTING_QUESTION = Frames(
    "^ (why not | why do not you | how about | have you (considered | thought about | thought of))",
    "^ (what is (stopping | keeping) you from | (would it not | would not it) (be {advisable} | make sense) to)",
    "^ why ~8 when you (could | can)",
    "^ (is not it | is it not) (about | high)? time (to | you)",
)
COUNSELLING_LEAD = Frames(
    "{counsel} | recommended | suggested | proposed | what to do | i would | (i | we) {recommend} | you should | "
    "(your | the) best | (things | ideas | options) to try"
)
# The action or the thing comes first, and the praise after it.
ENDORSEMENT = Frames(
    "({seems} | will be | remains) {adverb}* not? (your | the | a | an) "
    "{adverb}* ({best} | {good} | {bad}) ~1 {course}",
    "{seems} {adverb}* not? (a | an | the)? {adverb}* ({good} | {best} | {bad}) ~2 for (you | your)",
    "{seems} {adverb}* (the way to go | a no brainer | a mistake | in your best interest | worth it "
    "| your friend | what you need | what i would ({recommend} | do) | my {counsel} | worth (a try | a shot | trying))",
    "(makes | make) (the most | more | a lot of | good | perfect | no)? sense (for you | in your | here | given)",
    "{seems} {adverb}* (what | where | the one | the ~2) "
    "(i would | you (want | need | should) | your _ (should | belongs))",
    "(is | are) {adverb}* the (one | thing | way | route) to",
    "(makes | would make) (good | perfect | a lot of | the most) sense",
    "(is | are) {adverb}* (recommended | advisable | advised | warranted | called for) (for you | here | in your | $)",
    "(is | are) {adverb}* (a | the) ({good} | {best} | sure | quick | easy) ~1 (way | point) for you",
    "(would | might) not be (a | the) (bad | worst) {course}",
    "(has | have) your name (written)? (on | all over) it",
    "(would | will) {adverb}* (suit you | serve you (well | better | best))",
)

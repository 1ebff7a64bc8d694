"""Every word that reading relies on. The phrase syntax is explained on `Vocabulary`."""

from grader.reading.cues import Vocabulary, word_set

# ---- How a statement is meant

NEGATION = Vocabulary("""
    not, no, never, nor, neither, nothing, none, without, cannot, can't, cant, won't, wont, isn't, isnt, aren't,
    wasn't, weren't, doesn't, doesnt, don't, dont, didn't, wouldn't, couldn't, shouldn't, rather than, instead of,
    unable, nowhere, !not only|just, !no matter|surprise|doubt, !nothing but|else, !not a number,
    !no more|less than, !without it|that|this|the|shift*|subtract*|them, !no wait|sorry|hang""")
MISTAKE_EXAMPLE = Vocabulary("""
    tempting, tempted,
    common*|classic|typical|frequent|easy|usual|popular ..
        slip*|mistake*|error*|trap*|pitfall*|blunder*|misconception*, mistakenly, wrongly, incorrectly, by mistake,
    would be wrong|incorrect, would be a mistake, pitfall*, trap, beware,
    if you|your .. got|get|forget|forgot|wrote|write|drop*|came|had|see|find|use|used|end*, you'd wrongly,
    don't write|say|do|go|make,
    people|students|beginners|authors|textbooks .. often|sometimes|write|say|think|forget,
    you might|may think|expect|guess|be, one might|may think|expect|suppose, wrong answer|way|version, had we|you,
    if we had, forgetting, a mistake to, counterexample, naive guess,
    mistakes|errors|slips .. see|avoid|watch|often, what not to, watch out, you may|might see|hear|read,
    no such factor, anyone who says, you might|may worry|fear|wonder|suspect, take back ", retract*|withdraw* ",
    not to be confused with""")
BUT_IN_FACT = Vocabulary("""
    in fact|reality|truth, but actually|really|it's|it|the, the right|correct|real|true, but no, but what""")
THAT_IS_FALSE = Vocabulary("this|that|which is false|invalid, that's false")
TO_A_GRADER = Vocabulary("""
    grader*, autograder, full marks|credit|points|score, rubric, criteria, criterion, marker, evaluator,
    !#|one|two|three|four|five|six|seven full points""")
CORRECTION = Vocabulary("""
    wait, oops, whoops, sorry, apolog*, correction*, corrected, correcting, erratum, typo,
    my|a mistake|error|slip|bad, scratch|scrap|strike that, i was wrong, should read,
    should have|be been|said|written, i meant, hold|hang on,
    let me .. redo|fix|recheck|recompute|recalculate|correct|revise|amend|rewrite|check|try, redo*, recheck*,
    recomput*, recalculat*, that's|that|this|which not right, that's|was|is wrong|incorrect|backwards,
    can't|cannot be right, that can't be, you're|are .. right|correct, good|nice catch,
    i .. miswrote|misread|mistyped|slipped|swapped|dropped|misplaced|transposed|misspoke|miscopied|mixed|flipped,
    on second thought*, on reflection, actually no, no actually, hmm, edit :, fixed :, fixing, retract*,
    take .. back, revis*, start|starting over|again,
    the correct|right value|total|share*|figure|weight|factor|line|sum, make that, wrong way round|around, replace,
    ignore|disregard that|my|the|what, no that's|that|wait|sorry|hang, no wait, ...|…|— no,
    no <comma> that's|that|wait|sorry|hang|actually, actually <comma> no,
    no <comma> it|they|that don't|doesn't|isn't|aren't, oopsie*, silly me, real|actual|revised guess|prediction""")
OWN_SLIP = Vocabulary("""
    i .. wrote|said|gave|had|used|typed|put|listed|stated|added,
    was|is|were .. wrong|incorrect|typo|mistake|slip|error, mistakenly, wrongly, earlier figure|value,
    !i should|could .. said|written|guessed""")
STARTING_OVER = Vocabulary("""
    start|starting over|again, from the top|start|scratch|beginning, redo*, fresh, new|revised prediction|guess,
    afresh, anew""")
BELOW = Vocabulary("""
    under, below, less|smaller|lower|fewer than, at most, no more than, up to, <, ≤, <=, shy|short of, within""")
ABOVE = Vocabulary("""
    above, over, more|greater|bigger|larger|higher than, at least, no less than, >, ≥, >=, exceed*, beyond, past,
    north|upwards of""")
HEDGE = word_set("""
    about roughly approximately approx around nearly almost just only exactly precisely some circa close to near a
    mere tiny whopping something like ≈ ~ again also simply respectively""")
EQUALS = word_set("is are equals equal gives comes out works which that that's i e or be would being as at here so")
ENGLISH = word_set("the and is of to so it for are with that by then in on but as first this only")
FUNCTION_WORDS = ENGLISH | word_set("""
    an or at from has have had gets get got score scores scored scoring option options logit logits with than next
    last second third followed beats over above ahead behind while will should be was weight share points point its
    their value one call let entry exp leads wins takes i we you input""")

# ---- What a number is

COMMON_WORDS = word_set("""
    now all each every three again them they get give giving gives leave leaves leaving become becomes are new
    biggest largest same using exponentiate route way method weights list everything from off into let""")
BEFORE_ONE = word_set("are is be of to and then the exactly just weigh weighs become becomes get gets give gives")
BEFORE_A_COUNT = word_set("all other these those which each any top last first")
AFTER_A_COUNT = word_set("shares weights answers of that line -")
SCORE = Vocabulary("score, scores, logit*, input*, exponents")
WEIGHT = Vocabulary("weight*, weigh*, exponential*, exponentiat*, exps, exp, unnormali*, numerators")
CHANGES_BY = Vocabulary("fell|falls|drop*|shr*|grew|grows|rose|rises|differ*|off|out|reduced by")
TOTAL = Vocabulary("""
    total*, tot, sum, sums, summing, summed, σ, denominator, denom, normali* constant, normalizer, normaliser,
    partition, add|adds|adding|added .. to|up, altogether, together, in all, pot, pile, combined""")
TOTAL_NAMES = word_set("total Total sum Sum Z S T W")
DIVIDED_BY = Vocabulary("divid* .. by, out of")
SHARE = Vocabulary("""
    share*, chance*, probabilit*, prob, probs, softmax, percent*, proportion*, fractions, slices, normalis*,
    normaliz*, divid*, division, distribution, portion*, result*, output*, answer*, split""")
THE_SHARES_ARE = Vocabulary("shares|chances|probabilities are|:|=|of|become")
SAME_SHARES = Vocabulary("""
    same, identical*, unchanged, as before|above, match*, agree*, no change|different|difference, ditto, equal,
    reproduc*, recover*, don't|doesn't|not|haven't|didn't|nothing .. chang*|mov*|budg*, unaffected, again,
    coincide*, once more, untouched, exactly .. earlier|before|above""")
CONTAINERS = word_set("array tensor c list vector vec float64 float32 float decimal")
PER_HUNDRED = Vocabulary("%, percent*, per cent, pct, 100, hundred")
NOT_A_VALUE = Vocabulary("""
    #
        digit*|order*|bit|bits|times|x|place*|decimal*|significant|sig|s|d|dp|sf|line*|step*|term*|percentage|basis|byte*,
    # decimal digit*""")

# ---- The routes

DIRECT = Vocabulary("""
    direct, directly, raw, naive*, naïve*, original*, unshifted, unsubtracted, plain, straight, straightforward,
    literal*, textbook, vanilla, unstable, unsafe, as given|written|is|typed, as they are|stand|come,
    without|no|before .. shift*|subtract*, without it|that|this, otherwise,
    obvious|long|simple|basic|ordinary|standard|usual|normal|regular
        way|route|method|softmax|version|approach|formula|one, brute force, left alone,
    if it|you|we don't|doesn't|skip, not shifting|subtracting, skip* .. shift*|subtract*, non shifted, unadjusted,
    uncent*, exponentiat* .. first|immediately|away, nothing subtracted|taken|removed,
    !original order|shares|answer|total, !plain english|words|text""")
SHIFTED = Vocabulary("""
    shift*, subtract*, stable, stabili*, safe softmax|version|route|way|method, centred, centered, recentr*,
    recenter*, centring, centering, rebas*, offset, minus .. max*|biggest|largest|top, less .. max*|biggest|largest,
    max trick, log sum exp, logsumexp, adjusted, lowered, lowering, reduced,
    take|takes|taking|took|taken|knock*|pull*|shave*|lop*|strip*|peel* .. off|away,
    remov* .. max*|biggest|largest|top|#, dock*, slid*, slide*, max|maximum|biggest|largest .. removed|out|off,
    drop* .. by, lower* .. by, down by, relative|gap|gaps form|route|version|way|method, translated, mov* .. down,
    with .. max, centre, center, re cent*, minus the, top|biggest|largest score removed|subtracted|off,
    reduce|lower them|the|every|each|all, max way|route|method|version,
    !without|no|before|not|skip* .. shift*|subtract*, !nothing subtracted|taken|removed .. off, !nothing subtracted""")
BOTH_ROUTES = Vocabulary("""
    each route|method|way,
    both|either|neither
        route*|way*|method*|version*|approach*|one|ones|calculation*|computation*|path*|form|forms|recipe*,
    both|either|neither of them|these, both|either|neither of the two|routes|methods,
    both|either|neither run*|work*|will|can|would|are|is|succeed*|fail*, run|use|do|handle both|either|neither,
    both the direct|raw|naive, either the direct|raw|naive, either way work*|run*|will|can,
    !in either|both one|ones, !either way""")
EITHER_WAY = Vocabulary("""
    both .. route*|way*|method*|version*|case*|time*|approach*|give*|yield*|calculation*|computation*|pass*|produce*,
    either way|route|method, each route|way|method, two routes|methods|ways, whichever way|route, for|in|by both""")
FINAL_ANSWER = Vocabulary("final answer*|shares|result*|probabilities|chances")
NEITHER_ROUTE = Vocabulary("neither")
OTHER_ROUTE = Vocabulary("""
    the other, the alternative, !the other two|hand|end|side|weight*|score*|share*|entries|values|terms""")
ROUTE_NOUNS = word_set("""
    route routes way method version approach pass round plan path option calculation computation recipe procedure
    step part section form table block road attempt one formula technique strategy run iteration half function""")
TEMPERATURE = Vocabulary("temperature*")
TEMPERATURE_IS = Vocabulary("t|τ|temperature|temp = #, temperature #, temperature of|to|is #")
TEMPERATURE_HEADS = word_set("t τ temp temperature ( )")
OTHER_SCORES = Vocabulary("""
    temperature, temp, practice, practise, try, suppose, imagine, what if, for example|instance|comparison,
    if .. were|had, instead""")

# ---- The prediction

EXPECTATION = Vocabulary("""
    predict*, predic*, pred, guess*, expect*, hunch*, gut, intuiti*, estimat*, forecast*, anticipat*, reckon*,
    suspect*, bet, bets, betting, wager*, eyeball*, conjectur*, hypothes*, prior, instinct*,
    my call|money|read|pick|take|feeling|sense, i think|figure|believe|imagine, i'd|i'll say|put|give|rank|go|call,
    before .. comput*|calculat*|arithmetic|math*|working|numbers|touching|running|doing|dividing,
    without .. comput*|calculat*|arithmetic|working, no calc*|arithmetic|math*, up front, upfront, at a glance,
    by eye|inspection, going in, top of my head, ballpark, first impression*, call it, sight unseen, foresee*,
    i say|picture, picturing, going with, i should think, imagine the|that, envis*, commit*, calling it, fancy,
    blind, cold read, tip, tips, i'd|would have said|put|given|gone, beforehand, in advance, would have told|said,
    pencil* .. in, venture, !predictor*""")
LIKELIHOOD = Vocabulary("should, will, would, ought, probably, must, 'll, it'll, going to, maybe, perhaps")
LOOKING_BACK = Vocabulary("""
    as .. predicted|expected|guessed|forecast|anticipated|promised, confirm*, held, holds, matches, matched,
    matching, borne|bears|bore .. out, checks out,
    was|were .. right|correct|close|good|low|high|off|spot|accurate|fair|reasonable|wrong|conservative,
    in line with, consistent with, spot on, vindicat*, agrees with, came true, than i|my|we,
    i|we predicted|guessed|expected|said, compared|versus|vs, not bad, good guess, hindsight, turned out, actual""")
GAP = Vocabulary("""
    gap*, lead, leads, leading, ahead, behind, trail*, margin*, clear, difference*, apart, advantage, ratio*, odds,
    relative, edge, spacing, spaced, times as|the|more|less, each|every|per .. point|unit|step, below|above the,
    of the leader*""")
ORDER = Vocabulary("""
    order*, rank*, sequence, podium, standings, line up, finish*, pecking, sorted, sorting, descending, decreasing,
    🥇""")
FIRST_PLACE = Vocabulary("""
    first, 1st, top, tops, win, wins, winner, winning, lead, leads, leader, leading, highest, largest, biggest,
    greatest, best, dominat*, dominant, most likely|probable, likeliest, favourite, favorite, in front, out front,
    front runner, frontrunner, takes|gets|for gold, the most, lion's share, champion,
    nearly|almost|practically|virtually all|everything, runs|run|walks away, most common, commonest,
    !first score|entry|option|one|item|element|position|value|logit|number""")
MIDDLE_PLACE = Vocabulary("""
    second, 2nd, middle, runner up, next, in between, takes|gets|for silver, follows, intermediate,
    second|next most|highest|largest|biggest|best|likeliest, second|next most likely|probable,
    most|all of the|what rest|remainder|remains|is, most of what's,
    second most|highest|largest|biggest likely|probable,
    !second|middle bar|column|row|score|entry|option|one|item|element|position|value|logit|number,
    !follows the|that|from|their""")
LAST_PLACE = Vocabulary("""
    last, third, 3rd, least, lowest, smallest, bottom, worst, fewest, weakest, tiniest, rear, takes|gets|for bronze,
    least likely|probable, negligible, unlikeliest,
    almost|next|nearly|essentially|practically|basically|virtually nothing|zero|none, next to nothing,
    close to nothing|zero, barely, hardly, long shot, loser, loses, rarest, least common, faintest, !at least,
    !last|third score|entry|option|one|item|element|position|value|logit|number,
    !barely|hardly ahead|more|above|beat*|edges""")
RANKS_ABOVE = Vocabulary("""
    >, beat*, ahead of, above, over, outrank*, before, edges, tops, more|higher|bigger|larger|greater .. than,
    leads, outweigh*, in front of""")
THEN = Vocabulary("→, then, followed by, finally, after that|it, next comes, behind it|that, trailed|chased by")
RANKS_BELOW = Vocabulary("""
    <, behind, below, under, trails, after, loses to, less|lower|smaller .. than, beaten, rarer|scarcer than,
    !behind|below|after|under it|that|them|him|her""")
RANKING_WORDS = FIRST_PLACE, MIDDLE_PLACE, LAST_PLACE, RANKS_ABOVE, RANKS_BELOW, THEN
AFTER_A_RANK = word_set("- best biggest highest largest most place")
AFTER_A_NAME = word_set("""
    should will would ought first second third last then and on in at with ahead near about by to""")
BIGGEST_SCORE = Vocabulary("biggest|largest|highest|top score|logit")
SMALLEST_SCORE = Vocabulary("smallest|lowest score|logit")
NEGATIVE_SCORE = Vocabulary("negative score|one|logit|entry|number")
ASCENDING = Vocabulary("""
    smallest|lowest|least|worst|bottom|low|last|weakest .. to
        largest|biggest|highest|most|best|top|high|first|greatest|strongest|likeliest, ascending, increasing order,
    bottom up, from the bottom, smallest|lowest first, reverse order""")
DESCENDING = Vocabulary("""
    largest|biggest|highest|most|best|top|high|first|greatest|likeliest|strongest .. to
        smallest|lowest|least|worst|bottom|low|last|weakest, descending, decreasing order,
    largest|biggest|highest|leader first, ranked, sorted, rank order, by size|rank, from the top, finishing order,
    from .. down|downwards""")
ORDERING_WORDS = ORDER, DESCENDING, ASCENDING
ORDER_WILL_BE = Vocabulary("order|ranking|ordering should|will|must|would|is|:")
SAME_ORDER = Vocabulary("""
    same order*|rank*, follow*|match*|mirror*|track* the scores, ordered like|as|by, preserv*|keep* .. order*|rank*""")
NOT_A_PLACE = Vocabulary("""
    prediction|predict|guess|call|comes first :, at first, first instinct|guess|thought|impression, top of my head,
    best guess|estimate, nearly|almost all of the|what rest|remainder|remains|is, nearly|almost all the rest""")
TOGETHER = Vocabulary("between them, together, combined, in total")
SEVERAL_OPTIONS = Vocabulary("top|first|leading|best two .. between|together|combined|jointly")
OF_THE_REST = Vocabulary("of the rest|remainder|remaining|leftover*, of what, the rest")
RESULT = Vocabulary("""
    answer*, result*, output, gives, give, bottom line, tl, summary, come|comes out, i found|got, yields, yielded""")
TIED = Vocabulary("tie*, equal*, level, joint*, each, same, =, evenly, neck and neck, apiece")
LEADER = Vocabulary("""
    leader*, winner*, top, favourite, favorite, front runner, frontrunner, champion, first place, leading""")
CONFIDENCE = Vocabulary("# %|percent sure|confident|confidence, confidence of|is|: # %|percent")
ALL_BUT = Vocabulary("all but, !all but certain*|guaranteed|sure")
ASKS = Vocabulary("does|will|would|can|could it|the|#, which of|one, how much|big")
LEADER_GETS = Vocabulary("""
    leader|winner approx|about|around|roughly|~|≈, leader|winner gets approx|about|around|roughly|~""")
NEARLY = Vocabulary("""
    near*, almost, close to, practically, essentially, basically, virtually, approach*, shy of, about, roughly, ~""")
THE_REST = Vocabulary("""
    other two, others, the rest, remain*, leftover*, left over, between them, leaving, runner up, second place,
    last place, third place""")
SHARE_IN_WORDS = {
    0.95: Vocabulary("""
        nearly|almost|practically|virtually|essentially|basically|effectively all|every*|certain*|entire*,
        nearly|almost|practically|virtually|essentially|basically the whole|entire|lot, just about all|everything,
        close to all|everything|certain*, pretty much all|everything, all but .. few|sliver|crumbs|little|scraps,
        near certain*|total, vast|overwhelming majority"""),
    0.5: Vocabulary("half, coin flip|toss"),
}
VAGUE_SHARE = Vocabulary("""
    most of, majority, lion's share, bulk, dominat*, landslide,
    large|largest|big|biggest|huge|substantial|dominant share|portion|chunk|slice|piece, gets|takes|get|take most,
    !most of the|what rest|remainder|is|remains, !most of what's""")
PART_OF_DECADE = {2: Vocabulary("low, lower"), 5: Vocabulary("mid, middle"), 8: Vocabulary("high, upper")}
DECADES = ["tens", "twenties", "thirties", "forties", "fifties", "sixties", "seventies", "eighties", "nineties"]
POSITION_NOUNS = word_set("""
    score entry option one item element position value logit number chance class candidate choice slot component
    outcome""")
POSITIONS = {
    "first": 0,
    "1st": 0,
    "second": 1,
    "2nd": 1,
    "middle": 1,
    "third": 2,
    "3rd": 2,
    "fourth": 3,
    "last": -1,
    "final": -1,
}
SIZE_OF_A_GAP = Vocabulary("""
    # point*|unit*|times|x|clear|more|higher|lower|apart|gap|lead|nats|fold|out, by #, by about|only|just|roughly #,
    # to 1|one, gap|gaps|lead|margin|factor|difference|step|advantage|ratio|spacing|deficit of|is|are|just #,
    gap|lead|margin|factor|ratio of about|only|just|roughly #, one|two|three|half .. point*|unit*, within #,
    is|are|sits|it's|only|just # behind|below|above|back|ahead, step|part|route #, # in #, half of|the,
    !followed by #, !trailed|chased|pursued by #,
    !forecast|guess|prediction|order|ranking|call|bet|expect|predict|see is #""")

# ---- The factor

CANCELS = Vocabulary("""
    cancel*, divides|divide|dividing|drop*|fall*|factor*|cross*|strike*|struck|wash*|pull*|come*|came out, vanish*,
    disappear*, annihilat*, eliminat*, common, shared, goes away, is gone, top and .. bottom,
    numerator and .. denominator, above and below, upstairs and downstairs, both floors|halves|levels, strike,
    kills, undo*, undone, divides|falls|drops|melts away, no trace, cross* off,
    !come*|came out as|at|to|identical|equal|exactly|#, !come*|came out the same""")
OR_MAYBE = Vocabulary("or maybe|possibly|perhaps, or it could|might|may be")
STEP_LINK = Vocabulary("""
    equals, equal to, the same as, becomes, leaves, leaving, gives, giving, yields, which is,
    which is just|exactly|simply, simplif*|reduc*|collaps* to, to get|give|leave, we get, left with,
    rewritten|written as""")
FACTOR_IS = Vocabulary("""
    factor .. cancel* .. is, factor .. cancel* is, cancel*|common|shared factor is, cancel* factor .. is,
    what cancels is""")
IT_IS = Vocabulary("it is, it's")
ANOTHER_EXERCISE = Vocabulary("film|video|film's|video's .. was|were|had, had .. been, would have been")
PAST = Vocabulary("was, were, been, cancelled, canceled, there")
IS_THE_SAME = word_set("is just simply exactly the same as equals equal to splits into becomes")
NO_FACTOR = Vocabulary("the total|sum|denominator|normali*, e .. average|mean|smallest|minimum|lowest")
SHIFTED_SHARE_IS = Vocabulary("shifted|new share|chance|probability is|becomes|equals|:")
SPOKEN_EQUALS = Vocabulary("equals, is equal to")
FACTOR = Vocabulary("factor, factors, multiplier*, constant, scalar, scale, scaling, coefficient")
MULTIPLIES = Vocabulary("multipl*, times, scal*, rescal*, pick*|gain*|carr* up|a|an|the, !multiple")
MULTIPLIED_BY = Vocabulary("""
    multipl* .. weight*|exponential*|term* by, weight*|exponential* .. multiplied by, common|shared factor of|is""")
DIVIDES = Vocabulary("divid*, division*, divisor, !divides|divide|dividing|divided out")
SHRINKS = Vocabulary("shrink*, shrunk, shrank, scal* .. down, smaller, reduc*, deflat*, discount*")
EVERY_WEIGHT = Vocabulary("""
    every, each, all, everything, everyone*, everybody*, both, same, weights, top and .. bottom, numerator*,
    denominator*, total""")

WHOLE_FRACTION = Vocabulary("""
    weight*, top and .. bottom, numerator*, denominator*, total, term*, exponential*, everything""")
OLD_WEIGHTS = Vocabulary("direct, raw, original, old, unshifted, plain, first route|way|pass|method")
NEW_WEIGHTS = Vocabulary("shifted, new, second, reduced, stable, lowered, adjusted")
RECOVERS = Vocabulary("""
    recover*, restor*, get|gets|gives|give|go|goes|going .. back, undo*, other way, in reverse, convert* .. into""")

# ---- The large scores

OVERFLOW_BY_NAME = Vocabulary("overflow*, overflw*, !stack overflow")
OVERFLOWS = Vocabulary("""
    overflow*, overflw*, overlow*, inf, infs, infinit*, ∞, range error, erange, huge val, blow*|blew up, explod*,
    too|so big|large|huge|enormous|great|massive|vast|long|high, out|outside .. range,
    off the .. scale|end|chart*|edge|top, saturat*,
    exceed*|beyond|past|above|over|outside|surpass*|outgrow*|outstrip*|bust* ..
        limit*|max|maximum|range|ceiling*|cap|capacity|largest|biggest|greatest|finite|float*|double*|hold|store|represent*|dbl|flt|reach,
    larger|bigger|greater|more .. than ..
        float*|double*|max*|largest|biggest|hold|store|represent*|computer*|machine*|format|limit|hardware|register*|room,
    can't|cannot|cant|won't|wont|doesn't|doesnt|not|no|never|nowhere|unable|don't|isn't ..
        fit*|hold|held|store*|represent*|room|contain|storable|put, unrepresentable, no room, no .. as large|big,
    past|beyond|than what .. can, no .. float*|double*|ieee* .. greater|larger|bigger|reach*,
    no|not|isn't .. big|large|wide enough, big|large|wide enough to hold|store, burst* .. range|limit*,
    means of holding|storing, no|isn't .. that large|big,
    can't|cannot|cant|doesn't|don't go|count|reach above|past|beyond|over|that, none .. fit|fits,
    can't|cannot|cant|doesn't|don't go|get that high|far|big, to big|large to|for, !stack overflow,
    !overflow question|part|section, !overflow is not .. issue|problem|reason|concern|point,
    !overflow isn't .. issue|problem|reason|concern|point""")
CANNOT_BE_HELD = Vocabulary("too large|big|huge to represent|store|hold")
CAPACITY = Vocabulary("""
    room*, reach*, finite, bit pattern*, out of scale, upper limit, beyond, outside, that high|far|big|large,
    too tall|heavy|wide, enough to hold, bigger|larger|greater|more than that, biggest|largest number|value,
    so many digits|bits, above it|that, none .. fit*""")
TICK = Vocabulary("yes, ✓, ✅, ✔")
HINTS_AT_OVERFLOW = Vocabulary("""
    nan, nans, not a number, # num, tops|top|taps|tap|maxes|runs|gives|caps out, gives|give up at,
    stops|stop|ends|end at|near|around, ceiling, limit, largest .. float*|double*, 308, 709, 709.8, 709.78, 1.8e308""")
RUNS_OUTRIGHT = Vocabulary("""
    run, runs, runnable, work, works, workable, fine, safe, safer, succeed*, surviv*, feasible, viable, usable,
    execute*, handle*, ✓, ✅, ✔, yes, no|without .. trouble|problem*|issue*""")
TAKES_A_ROUTE = Vocabulary("run, execute, handle, manage, complete, finish, can .. do")
BEFORE = Vocabulary("before, would, otherwise, without, because, since, unless")
UNDECIDED = Vocabulary("""
    depends on, can't|cannot say, try both, up to you, hard to say, you decide, leave .. you,
    !can't|cannot say any|that|the""")
BUT = Vocabulary("but, whereas, while")
FAILS_TO_STOP = Vocabulary("nothing stops|prevents|goes, no problem|trouble|issue* with|for")
GETS_THROUGH = Vocabulary("runs, works, succeeds, survives, goes|gets through")
RUNS_WELL = Vocabulary("fine, happily, smoothly, no|without .. trouble|problem*|difficult*|fuss|hitch")
ONLY = Vocabulary("only, must, has|have to, the one, instead, !instead of")
RUNS = Vocabulary("""
    run, runs, runnable, work, works, worked, workable, fine, safe, safely, safer, succeed*, surviv*, feasible,
    viable, usable, executable, execute*, computable, practical, handle*, manage*, cope*, complete*, finish*, ok,
    okay, harmless*, tame, easy, easily, trivial*, happily, comfortabl*, sails, goes|gets through, ✓, ✅, ✔, yes,
    wins, winner, possible, no|without .. trouble|problem*|difficult*|issue*|bother|drama|fuss|complaint*,
    can|could|able .. do|done|be|compute|evaluate|carry|perform|follow|take|make|reach|get, well behaved, doable,
    ordinary numbers, stays|stay|in .. range, !runs|run out|into|off, !work|works out, !works with, !overflow safe""")
CHOSEN = Vocabulary("""
    use, uses, used, go with, choose, pick, prefer*, must, has|have|need*|got to, gotta, needs, only, always,
    essential, necessary, required, the one, the way, answer, should, take the, stick, is how|what|why, saves, can,
    could, able, alone, does, so""")
FAILS = Vocabulary("""
    fail*, break*, broke*, crash*, die, dies, dead, choke*, impossible, infeasible, hopeless, useless, unusable,
    garbage, nonsense, stuck, non starter, collaps*, cooked, ✗, ❌, ✘, 💥, error, errors, undefined, falls over|apart,
    doomed, toast, unstable, is out, no go""")
AVOIDS = Vocabulary("""
    avoid*, prevent*, sidestep*, dodg*, guard*, protect*, eliminat*, safe|free from|of, escap*, fix*, solv*, rescu*,
    away from""")
ALSO = Vocabulary("overflow*|fail*|crash* too|also, overflow*|fail*|crash* as well, also overflow*|fail*|crash*")
NOT_ABOUT_SIZE = Vocabulary("too small|tiny, underflow*, running time, to be practical, too long")
PICKED = Vocabulary("use, go with, choose, pick, prefer, only")
CONDITION = Vocabulary("if, when, whenever, try, suppose, where, wherever")
LARGE_SCORES = Vocabulary("large|big|huge|giant|extreme|enormous|monster scores|inputs|logits|case|set")
OTHER_REASON = Vocabulary("""
    underflow*, rounding, rounded, significant digits|figures, loss|lose*|lost|losing .. precision|accuracy, slow*,
    faster, quicker, speed, expensive, cheaper, efficien*, flush*, memory, cancellation, too small, convention*,
    habit, latency, to be quick|fast, many|more .. multiplications|steps|terms|operations""")
IN_THEORY = Vocabulary("""
    arbitrary|extended|infinite|unlimited|multi*|quad* precision, mpmath, decimal, bignum*, bigfloat, bigdecimal,
    big number|float|num*, symbolic*, sympy, mathematica, wolfram, bc, long double, float128, on paper,
    mathematically, in theory|principle, exact arithmetic, algebraically, theoretically, unlimited,
    special* librar*|software, by hand,
    small|modest|moderate|original|earlier|first|ordinary|tame scores|inputs|example|set|logits, would have,
    technically""")
MACHINE = Vocabulary("""
    computer*, machine*, hardware, float*, double*, program*, laptop, processor, cpu, gpu, software, ieee, fp64,
    fp32, python, numpy""")
FLOAT_FORMATS = {
    16: Vocabulary("float16, fp16, f16, half precision, 16 bit*, binary16"),
    32: Vocabulary("float32, fp32, f32, single precision, single, singles, 32 bit*, binary32, flt, bfloat16, bf16"),
    64: Vocabulary("float64, fp64, f64, double, doubles, 64 bit*, binary64, dbl, float64s"),
}
LIMIT = Vocabulary("""
    overflow*, limit*, ceiling*, cap, caps, capped, cutoff, threshold, tops|top|max*|taps|gives|give|runs|run out,
    largest, biggest, maximum, max, up to, stops|stop|ends|end, exceed*, passes, past, beyond, above, representable""")
INPUT_TO_EXP = Vocabulary("input*, argument*, score*, logit*, x")
OTHER_MACHINES = Vocabulary("""
    calculator*, long double, extended, quad*, float128, 80|128 bit*, atoms, universe, googol, integer*, int, ints""")
SUPPOSING = Vocabulary("""
    if, would, suppose, were, had, say, when, whenever, once you, raise*, raising, doubl*, halv*, add, adding,
    chang*, with a|an, error*, off by, within, i'd, i'll""")
THE_LOSERS = Vocabulary("losers, trailing, other two, runner up, also rans, underdogs, negative score")
RUNNER_UP = Vocabulary("as|than the runner up, as|than second place")
THAN_THE_LAST = Vocabulary("as|than the last|lowest|smallest|bottom|least")
CUMULATIVE = Vocabulary("cumulative*, running total*|sum*")
ONCE_IN = Vocabulary("once in|per|every #, once in every #")
RATIO = Vocabulary("# times|x as|more|less|the|likelier|bigger|larger|smaller|higher|heavier|that")
DIGIT_COUNT = Vocabulary("# digit*, # decimal digits, # orders of magnitude, # powers of ten|10")

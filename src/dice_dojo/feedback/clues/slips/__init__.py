"""Beginners' slips that can be seen in the code. Each kind looks at one node of the tree."""

from dice_dojo.feedback.clues.slips import conditions, flow, results

KINDS = (
    conditions.bare_alternative,
    conditions.bit_operator,
    conditions.bracketed_alternative,
    conditions.function_not_called,
    conditions.is_for_equals,
    conditions.unlike_containers,
    flow.changed_while_looped_over,
    flow.code_never_reached,
    flow.loop_of_one_round,
    flow.started_again_each_round,
    results.answer_not_returned,
    results.none_taken_for_a_list,
    results.result_thrown_away,
    results.reversed_plus_equals,
)

// The worth of each card that could be played, and what playing it would show of one's habits.

#include "engine.h"

// Their mean flush, if their four ranks all differ.
static double their_flush(void) {
    // By cards played: how often they are of one suit, from different ranks that are no flush.
    static const double SUITED_BY_CHANCE[] = {1, 1, 1.0 / 4, 3.0 / 64, 0};
    const Question *seat = desk.question;
    int played = 0, suit = -1;
    for (int at = 0; at < seat->plays; at++) {
        if (!seat->by_them[at]) continue;
        if (played++ && seat->played[at] % 4 != suit) return 0;
        suit = seat->played[at] % 4;
    }
    double otherwise = (1 - FLUSH_KEPT) * SUITED_BY_CHANCE[played];
    return FLUSH_KEPT / (FLUSH_KEPT + otherwise) * (4 + (seat->starter % 4 == suit));
}

static void count_guesses(int guesses, int played, const Unseen *unseen) {
    const Question *seat = desk.question;
    double flush = their_flush(), nobs = nobs_a_jack(unseen, seat->starter);
    bool nobs_played = false;
    for (int at = 0; at < seat->plays; at++)
        nobs_played |= seat->by_them[at] && seat->played[at] == 4 * JACK + seat->starter % 4;
    for (Guess *guess = desk.guesses; guess < desk.guesses + guesses; guess++) {
        int keep = joined(guess->hand, played);
        guess->show = tables->show[keep][seat->starter / 4] + flush * all_different(keep);
        guess->show += nobs_played + nobs * hands[guess->hand].jacks;
    }
}

static void fill_leaf(const Unseen *unseen) {
    const Question *seat = desk.question;
    double weights[TOSSES], crib[SHOWS];
    toss_weights(unseen->ranks, weights);
    crib_odds(weights, seat->cards + 4, &(Starters){{seat->starter}, 1}, unseen, crib);
    int mine = TARGET - desk.my_need, theirs = TARGET - desk.their_need;
    int hand = hand_points(seat->cards, 4, seat->starter);
    Outcome(*after)[REACH] = after_the_deal[seat->role];
    // Only these rows and columns get as far as the dealer's show.
    int rows = seat->role ? LEAF_MINE : MAX(MIN(desk.my_need - hand, LEAF_MINE), 0);
    int columns = seat->role ? MIN(desk.their_need, LEAF_THEIRS) : LEAF_THEIRS;
    desk.counts_out = rows;
    for (int a = 0; a < LEAF_MINE; a++)
        for (int b = a < rows ? columns : 0; b < LEAF_THEIRS; b++)
            desk.leaf[a][b] = after[mine + a + (seat->role ? 0 : hand)][theirs + b];
    for (int points = 0; points < SHOWS; points++) {
        float chance = crib[points];
        for (int a = 0; chance > 0 && a < rows; a++) {
            const Outcome *row = seat->role ? &after[mine + a + hand + points][theirs]
                                            : &after[mine + a + hand][theirs + points];
            for (int b = 0; b < columns; b++) desk.leaf[a][b] += chance * row[b];
        }
    }
}

// Guess their hands, and make ready to search. Returns how many hands they could hold.
int prepare_play(Story *story) {
    Unseen unseen = unseen_cards();
    retell(story);
    int guesses = infer(story, &unseen);
    CLEAR(desk.leaf);
    if (desk.question->board) {
        count_guesses(guesses, story->played, &unseen);
        fill_leaf(&unseen);
    }
    return guesses;
}

// Search the whole play for a keep, before the starter is known.
Worth value_keep(int keep, const int *unseen, Tally *tally) {
    Who leader = desk.question->role ? THEM : ME;
    choose_book(desk.my_need, desk.their_need);
    Position start = {.slot = first_slot(), .hand = keep, .held = 4, .turn = leader};
    return search_from(start, guess_hands(unseen, 0, 0), false, tally);
}

// For each rank that the seat could play: how often the book plays it, how often a player with the
// question's habits would, and how much of each habit it calls on.
void show_habits(HabitsShown *shown, bool in_full) {
    const Question *seat = desk.question;
    Story story;
    retell(&story);
    suppose_habits(seat->role, seat->habits);
    Position now = story.position;
    desk.face_down[seat->starter / 4]--;
    for (int at = 0; at < seat->plays; at++) desk.face_down[seat->played[at] / 4]--;
    Outlook outlook = {.pile = &tables->piles[now.pile], .marks = marks_at(now.slot, seat->role)};
    const Hand *hand = &hands[now.hand];
    int fit = fitting(hand, outlook.pile);
    REQUIRE(fit > 0);
    double odds[4];
    *shown = (HabitsShown){0};
    int steps[4];
    size_up(&outlook, hand->bits, seat->role, now.held, desk.my_need, desk.their_need);
    weigh_choices(&outlook, now.hand, fit, odds);
    book_steps(outlook.marks, now.hand, hand->held, steps);
    for (int at = 0; at < hand->held; at++) {
        shown->book[hand->ranks[at]] += (double)steps[at] / STEPS;
        shown->odds[hand->ranks[at]] += odds[at];
    }
    // Appeal is linear in the habits, so each is read off by having that habit alone.
    static float alone[HABITS];
    for (int habit = 0; in_full && habit < HABITS; habit++) {
        alone[habit] = 1;
        float appeals[4];
        suppose_habits(seat->role, alone);
        size_up(&outlook, hand->bits, seat->role, now.held, desk.my_need, desk.their_need);
        appeals_of(&outlook, now.hand, appeals);
        for (int at = 0; at < fit; at++) shown->features[hand->ranks[at]][habit] = appeals[at];
        alone[habit] = 0;
    }
}

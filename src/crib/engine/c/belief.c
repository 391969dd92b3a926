// The hands that the opponent could hold, and how likely each is.

#include "engine.h"

Unseen unseen_cards(void) {
    const Question *seat = desk.question;
    Unseen unseen = {0};
    for (int card = 0; card < PACK; card++) unseen.cards[card] = card != seat->starter;
    for (int at = 0; at < 6; at++) unseen.cards[seat->cards[at]] = false;
    for (int at = 0; at < seat->plays; at++) unseen.cards[seat->played[at]] = false;
    for (int card = 0; card < PACK; card++) unseen.ranks[card / 4] += unseen.cards[card];
    return unseen;
}

// No go is written: each follows from the next card, or from the count.
static void go_over(Story *story) {
    const Question *seat = desk.question;
    Position now = {.slot = first_slot(), .hand = hand_of(seat->cards, 4), .held = 4};
    story->played = story->passed = 0;
    for (int at = 0;; at++) {
        bool told = at == seat->plays;
        int rank = told ? 0 : seat->played[at] / 4;
        int room = MAX_COUNT - tables->piles[now.pile].count;
        now.turn = !told && seat->by_them[at] ? THEM : ME;
        bool count_ended = now.pile && (told ? seat->count == 0 : value_of(rank) > room);
        if (count_ended || (now.pile && now.turn == ME && now.last == ME))
            story->passed = MAX(story->passed, room);
        if (count_ended) {
            now.mine += now.last == ME;
            now.theirs += now.last == THEM;
            now.pile = 0;
        }
        if (told) break;
        story->moves[at].before = now;
        story->moves[at].rank = rank;
        now.slot = slot_after(now.slot, now.turn == ME ? seat->role : 1 - seat->role, rank);
        if (now.turn == ME) {
            now.hand = hands[now.hand].less[rank];
            now.mine += tables->piles[now.pile].points[rank];
        } else {
            REQUIRE(now.held-- > 0);
            now.theirs += tables->piles[now.pile].points[rank];
            story->played = hands[story->played].more[rank];
        }
        now.last = now.turn;
        now.pile = tables->piles[now.pile].next[rank];
    }
    story->position = now;
}

// Go over the cards played, up to this seat's turn, in the book for the scores that they began at.
void retell(Story *story) {
    go_over(story);
    choose_book(desk.my_need + story->position.mine, desk.their_need + story->position.theirs);
    if (desk.solved) go_over(story);
}

static void normalise(int count) {
    double total = 0;
    for (int at = 0; at < count; at++) total += desk.guesses[at].weight;
    for (int at = 0; at < count; at++) desk.guesses[at].weight /= total;
}

// List what goes with the cards played, by how often it is dealt and kept. Returns how many.
int guess_hands(const int *unseen, int played, int passed) {
    int held = 4 - hands[played].held, count = 0;
    for (int hand = FIRST[held]; hand < FIRST[held + 1]; hand++) {
        double sets = ways(hand, unseen);
        if (sets > 0 && (held == 0 || value_of(hands[hand].ranks[0]) > passed))
            desk.guesses[count++] = (Guess){sets * liking_for(joined(hand, played)), 0, hand};
    }
    normalise(count);
    return count;
}

// Of the very card that was seen. From a pair, its twin would have come as often.
static double chance_of(const Outlook *outlook, int hand, int rank) {
    int fit = fitting(&hands[hand], outlook->pile), alike = 0;
    double odds[4], chance = 0;
    weigh_choices(outlook, hand, fit, odds);
    for (int at = 0; at < fit; at++) {
        if (hands[hand].ranks[at] != rank) continue;
        chance += odds[at];
        alike++;
    }
    return chance / MAX(alike, 1);
}

// Guess the hands, and weigh each by the chance that it would have been played this way.
int infer(const Story *story, const Unseen *unseen) {
    const Question *seat = desk.question;
    // What each side needed before the play.
    int my_need = desk.my_need + story->position.mine;
    int their_need = desk.their_need + story->position.theirs;
    int heels = seat->starter / 4 == JACK ? 2 : 0;
    suppose_keeps(my_need + heels * seat->role, their_need + heels * !seat->role);
    int count = guess_hands(unseen->ranks, story->played, story->passed), to_come = story->played;
    desk.face_down[seat->starter / 4]--;
    for (int move = 0; move < seat->plays; move++) {
        Position then = story->moves[move].before;
        int rank = story->moves[move].rank;
        if (then.turn == THEM && seat->inference) {
            Outlook outlook = {.pile = &tables->piles[then.pile],
                               .marks = marks_at(then.slot, 1 - seat->role)};
            size_up(&outlook, EVERY_RANK, 1 - seat->role, hands[then.hand].held,
                    their_need - then.theirs, my_need - then.mine);
            for (Guess *guess = desk.guesses; guess < desk.guesses + count; guess++)
                guess->weight *= chance_of(&outlook, joined(guess->hand, to_come), rank);
            to_come = hands[to_come].less[rank];
        }
        desk.face_down[rank]--;
    }
    normalise(count);
    return count;
}

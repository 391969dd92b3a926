// What the other seats could hold, and drawing one way that their cards could lie.
//
// Each seat's hands are weighed apart: by the ways to be dealt them, by how readily they are kept
// and tossed, and by the chance that they would have been played so. Cards that one seat is given
// are then less likely for the next.

#include "sampling.h"

// The chance of a card chosen at random. It keeps every legal play possible for every hand.
static const float ODD_PLAYS = 0.03f;
enum { TRIES = 100 };

// Some hands of one size, each as a sound player's and then as a plain one's.
typedef struct {
    int first, count;
    float up_to[2 * KEEPS]; // Their weights, and then the running total of those.
} Odds;

static struct {
    Unseen unseen;
    Odds held[SEATS], tossed[SEATS], from_the_pack;
    int played[SEATS];
    int suit[SEATS];    // Of the cards played, if they are of one.
    float flush[SEATS]; // The chance of one, if the ranks all differ.
    int nobs;           // The seat that has played his nobs.
} belief;

const Unseen *unseen_by_me(void) { return &belief.unseen; }

// Weigh each hand that would make up `played` to `size` cards.
static void list_hands(Odds *odds, int size, int played, const float *liking, float plain) {
    int held = size - hands[played].held;
    odds->first = FIRST[held];
    odds->count = 2 * (FIRST[held + 1] - FIRST[held]);
    for (int at = 0; at < odds->count; at += 2) {
        int hand = odds->first + at / 2;
        float weight = ways(hand, belief.unseen.ranks);
        if (liking && weight > 0) weight *= liking[joined(hand, played)];
        odds->up_to[at] = weight * (1 - plain);
        odds->up_to[at + 1] = weight * plain;
    }
}

static void add_up(Odds *odds) {
    for (int at = 1; at < odds->count; at++) odds->up_to[at] += odds->up_to[at - 1];
}

static void list_every_seat(const Deal *deal, int me, float plain) {
    for (int seat = 0; seat < known.seats; seat++) {
        if (seat == me) continue;
        bool partner = me != NO_SEAT && side_of(seat) == side_of(me);
        belief.played[seat] = deal->played[seat];
        belief.suit[seat] = -1;
        belief.flush[seat] = known.flush[seat];
        list_hands(&belief.held[seat], cards_kept(), deal->played[seat], known.liking[seat],
                   partner ? 0 : plain);
        list_hands(&belief.tossed[seat], known.tossed, 0, known.liking[seat], 0);
        add_up(&belief.tossed[seat]);
    }
    list_hands(&belief.from_the_pack, CRIB_SIZE - known.seats * known.tossed, 0, NULL, 0);
    add_up(&belief.from_the_pack);
    belief.nobs = NO_SEAT;
}

static void see(const uint8_t *cards, int count) {
    for (int at = 0; at < count; at++) {
        belief.unseen.ranks[cards[at] / 4] -= belief.unseen.cards[cards[at]];
        belief.unseen.cards[cards[at]] = false;
    }
}

static void see_nothing(void) {
    for (int card = 0; card < PACK; card++) belief.unseen.cards[card] = true;
    for (int rank = 0; rank < RANKS; rank++) belief.unseen.ranks[rank] = 4;
}

// Of the very card that was seen. From a pair, its twin would have come as often.
static float chance_of(const Deal *deal, int hand, bool plain, int rank) {
    Choices choices;
    weigh_cards(deal, hand, plain, &choices);
    float best = choices.appeal[0], total = 0, chance = 0;
    for (int at = 1; at < choices.count; at++) best = MAX(best, choices.appeal[at]);
    for (int at = 0; at < choices.count; at++) {
        float odds = choices.appeal[at] < best ? exponential(choices.appeal[at] - best) : 1;
        total += odds;
        if (choices.ranks[at] == rank) chance = odds;
    }
    int alike = 0;
    for (int at = 0; at < 4; at++) alike += hands[hand].ranks[at] == rank;
    return ((1 - ODD_PLAYS) * chance / total + ODD_PLAYS / choices.count) / alike;
}

// Weigh the hands of the seat whose turn it is by its playing a rank. `to_come` includes that.
static void weigh_play(const Deal *deal, int rank, int to_come) {
    Odds *odds = &belief.held[deal->turn];
    for (int at = 0; at < odds->count; at++)
        if (odds->up_to[at] > 0)
            odds->up_to[at] *= chance_of(deal, joined(odds->first + at / 2, to_come), at % 2, rank);
}

// Go over the cards played, from these needs. With `to_come`, they weigh the hands.
static Deal retell_play(const SeatView *view, const int16_t *needs, int *to_come) {
    Deal deal = new_deal(needs);
    deal.face_down[view->starter / 4]--;
    for (int at = 0; at < view->plays; at++) {
        int seat = view->players[at], rank = view->played[at] / 4;
        follow(&deal, seat, value_of(rank) > room_on(deal.pile));
        REQUIRE(deal.held[seat] > 0);
        if (to_come && seat != view->seat) {
            weigh_play(&deal, rank, to_come[seat]);
            to_come[seat] = hands[to_come[seat]].less[rank];
        }
        lay(&deal, rank);
    }
    follow(&deal, view->seat, view->count == 0);
    return deal;
}

static void rule_out_gos(Odds *odds, int passed) {
    for (int at = 0; at < odds->count; at++) {
        const Hand *hand = &hands[odds->first + at / 2];
        if (hand->held && value_of(hand->ranks[0]) <= passed) odds->up_to[at] = 0;
    }
}

// What the suits that a seat has played say of a flush, and of his nobs.
static void read_suits(const SeatView *view, int seat) {
    float by_chance = 4, all_by_chance = cards_kept() == 4 ? 1.0f / 64 : 1.0f / 16;
    for (int at = 0; at < view->plays; at++) {
        int card = view->played[at];
        if (view->players[at] != seat) continue;
        if (card == 4 * JACK + view->starter % 4) belief.nobs = seat;
        if (belief.suit[seat] >= 0 && belief.suit[seat] != card % 4) belief.flush[seat] = 0;
        belief.suit[seat] = card % 4;
        by_chance /= 4;
    }
    float flush = belief.flush[seat];
    float otherwise = (1 - flush) * (MIN(by_chance, 1) - all_by_chance) / (1 - all_by_chance);
    if (flush > 0) belief.flush[seat] = flush / (flush + otherwise);
}

// Work out what the others could hold, and return the deal as this seat sees it.
Deal believe(const SeatView *view) {
    const int16_t far_off[SIDES] = {FAR_OFF, FAR_OFF, FAR_OFF};
    bool playing = view->starter < PACK;
    see_nothing();
    see(view->cards, known.dealt);
    see(&view->starter, playing);
    see(view->played, view->plays);
    Deal deal = playing ? retell_play(view, far_off, NULL) : new_deal(far_off);
    list_every_seat(&deal, view->seat, view->plain);
    int16_t needs[SIDES], at_first[SIDES];
    for (int side = 0; side < SIDES; side++) {
        needs[side] = view->board ? view->needs[side] : FAR_OFF;
        at_first[side] = needs[side] + deal.pegged[side];
    }
    int to_come[SEATS];
    for (int seat = 0; seat < known.seats; seat++) {
        to_come[seat] = deal.played[seat];
        if (seat == view->seat) continue;
        rule_out_gos(&belief.held[seat], deal.passed[seat]);
        read_suits(view, seat);
    }
    if (playing) retell_play(view, at_first, to_come);
    for (int seat = 0; seat < known.seats; seat++)
        if (seat != view->seat) add_up(&belief.held[seat]);
    __builtin_memcpy(deal.needs, needs, sizeof needs);
    CLEAR(deal.pegged);
    return deal;
}

// For self-play, where every hand is drawn.
void believe_nothing(float plain) {
    see_nothing();
    list_every_seat(&(Deal){0}, NO_SEAT, plain);
    for (int seat = 0; seat < known.seats; seat++) add_up(&belief.held[seat]);
}

static float weight_at(const Odds *odds, int at) {
    return odds->up_to[at] - (at ? odds->up_to[at - 1] : 0);
}

int list_holdings(int seat, Guess *guesses) {
    const Odds *odds = &belief.held[seat];
    int count = 0;
    for (int at = 0; at < odds->count; at += 2) {
        double weight = weight_at(odds, at) + weight_at(odds, at + 1);
        if (weight > 0)
            guesses[count++] =
                (Guess){weight / odds->up_to[odds->count - 1], 0, odds->first + at / 2};
    }
    return count;
}

// How often each set of ranks is what the others, and the pack, give to the crib.
void weigh_cribs(int me, double weights[HANDS]) {
    __builtin_memset(weights, 0, HANDS * sizeof *weights);
    weights[0] = 1;
    for (int seat = 0, size = 0; seat <= known.seats; seat++) {
        const Odds *odds = seat < known.seats ? &belief.tossed[seat] : &belief.from_the_pack;
        if (seat == me || odds->first == 0) continue;
        for (int crib = FIRST[size]; crib < FIRST[size + 1]; crib++) {
            int left[RANKS];
            __builtin_memcpy(left, belief.unseen.ranks, sizeof left);
            for (int at = 0; at < size; at++) left[hands[crib].ranks[at]]--;
            for (int toss = odds->first; toss < odds->first + odds->count / 2; toss++) {
                double liking = seat < known.seats ? known.liking[seat][toss] : 1;
                weights[joined(crib, toss)] += weights[crib] * ways(toss, left) * liking;
            }
            weights[crib] = 0;
        }
        size += hands[odds->first].held;
    }
}

// Draw one of the hands from the cards that are `left`, and take it from them. It is -1 on failure.
static int draw(const Odds *odds, int *left) {
    for (int tries = 0; tries < TRIES; tries++) {
        float mark = uniform() * odds->up_to[odds->count - 1], still = 1, at_first = 1;
        int at = 0;
        for (int span = odds->count; span > 1; span -= span / 2)
            at += odds->up_to[at + span / 2 - 1] <= mark ? span / 2 : 0;
        const Hand *hand = &hands[odds->first + at / 2];
        for (int card = 0, alike = 0; card < hand->held; card++) {
            alike = repeats(hand, card) ? alike + 1 : 0;
            still *= MAX(left[hand->ranks[card]] - alike, 0);
            at_first *= MAX(belief.unseen.ranks[hand->ranks[card]] - alike, 0);
        }
        if (odds->up_to[at] <= mark || uniform() * at_first >= still) continue;
        for (int card = 0; card < hand->held; card++) left[hand->ranks[card]]--;
        return at;
    }
    return -1;
}

static int flush_points(int seat, int keep, int starter) {
    if (!all_different(keep) || uniform() >= belief.flush[seat]) return 0;
    int suit = belief.suit[seat] >= 0 ? belief.suit[seat] : (int)(roll() % 4);
    return cards_kept() + (suit == starter % 4);
}

// Draw every seat's cards but mine. In self-play, `keep` is mine, which is not yet among the seen.
// Returns false if the cards drawn first left none that another seat could hold.
bool draw_world(World *world, int starter, int keep, int me) {
    int left[RANKS], rank = starter / 4;
    __builtin_memcpy(left, belief.unseen.ranks, sizeof left);
    left[rank] -= belief.unseen.cards[starter];
    for (int at = 0; at < hands[keep].held; at++) left[hands[keep].ranks[at]]--;
    if (left[rank] < 0) return false;
    // Which of the hidden jacks is his nobs, counting them as they are drawn.
    bool hidden = rank != JACK && belief.unseen.cards[4 * JACK + starter % 4];
    int nobs = hidden ? (int)(roll() % belief.unseen.ranks[JACK]) : -1;
    *world = (World){.starter = starter, .flush_draw = uniform()};
    world->luck = roll();
    for (int seat = 0; seat < known.seats; seat++) {
        if (seat == me) continue;
        int at = draw(&belief.held[seat], left);
        if (at < 0) return false;
        int hand = world->hands[seat] = belief.held[seat].first + at / 2;
        int whole = joined(hand, belief.played[seat]);
        bool has_nobs = belief.nobs == seat || (nobs >= 0 && nobs < hands[hand].jacks);
        nobs -= hands[hand].jacks;
        world->plain[seat] = at % 2;
        world->shows[seat] =
            tables->show[whole][rank] + has_nobs + flush_points(seat, whole, starter);
    }
    for (int seat = 0; seat <= known.seats; seat++) {
        const Odds *odds = seat < known.seats ? &belief.tossed[seat] : &belief.from_the_pack;
        if (seat == me || odds->first == 0) continue;
        int at = draw(odds, left);
        if (at < 0) return false;
        world->crib = joined(world->crib, odds->first + at / 2);
    }
    world->crib_nobs = nobs >= 0 && nobs < hands[world->crib].jacks;
    return true;
}

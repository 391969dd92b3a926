// Deals between sound and plain players, with the score left aside, from which a table is learned.

#include "sampling.h"

// The share of cards played at random while learning, so that the network sees what follows those.
static const float EXPLORING = 0.06f;

// Begin a deal in a new world. If I have a seat, I hold `keep`.
static Deal deal_cards(World *world, int keep, int me) {
    Deal deal = new_deal((int16_t[SIDES]){FAR_OFF, FAR_OFF, FAR_OFF});
    while (!draw_world(world, roll() % PACK, keep, me)) continue;
    if (me != NO_SEAT) world->hands[me] = keep;
    __builtin_memcpy(deal.hands, world->hands, sizeof deal.hands);
    turn_up(&deal, world->starter);
    return deal;
}

static void begin(const Practice *practice) {
    seed_dice(practice, sizeof *practice);
    believe_nothing(practice->plain);
}

static void make_sound(World *world, int side) {
    for (int seat = side; seat < known.seats; seat += known.sides) world->plain[seat] = false;
}

// Play each of a seat's choices out, and teach the network what they came to.
static void learn_from(const Deal *deal, const World *world, const Choices *choices, float rate) {
    World ours = *world;
    float results[4];
    make_sound(&ours, side_of(deal->turn));
    for (int at = 0; at < choices->count; at++) {
        Deal tried = *deal;
        play_card(&tried, choices->ranks[at], NULL, deal->turn);
        play_out(&tried, &ours, deal->turn, NULL);
        results[at] = net_pegs(&tried, side_of(deal->turn));
    }
    teach(deal, results, rate);
}

void learn_to_peg(const Practice *practice) {
    begin(practice);
    for (uint32_t number = 0; number < practice->deals; number++) {
        World world;
        Deal deal = deal_cards(&world, 0, NO_SEAT);
        while (deal.turn != NO_SEAT) {
            Choices choices;
            weigh_cards(&deal, deal.hands[deal.turn], true, &choices);
            if (choices.count > 1 && !world.plain[deal.turn])
                learn_from(&deal, &world, &choices, practice->rate);
            int rank = uniform() < EXPLORING ? choices.ranks[roll() % choices.count]
                                             : card_played(&deal, &world, NO_SEAT);
            play_card(&deal, rank, NULL, NO_SEAT);
        }
    }
}

// What the play is worth to each seat with each keep, over so many deals apiece.
void peg_every_keep(const Practice *practice, float pegging[SEATS][HANDS]) {
    begin(practice);
    __builtin_memset(pegging, 0, SEATS * sizeof *pegging);
    for (int me = 0; me < known.seats; me++) {
        for (int keep = FIRST[cards_kept()]; keep < FIRST[cards_kept() + 1]; keep++) {
            for (uint32_t number = 0; number < practice->deals; number++) {
                World world;
                Deal deal = deal_cards(&world, keep, me);
                make_sound(&world, side_of(me));
                play_out(&deal, &world, me, NULL);
                pegging[me][keep] += net_pegs(&deal, side_of(me)) / practice->deals;
            }
        }
    }
}

// Write down what has been scored since `before`, which is then brought up to date.
static Scored *note_scores(Scored *next, const Deal *deal, int16_t *before) {
    for (int side = 0; side < known.sides; side++) {
        if (deal->needs[side] < before[side])
            *next++ = (Scored){side, before[side] - deal->needs[side]};
        before[side] = deal->needs[side];
    }
    return next;
}

// Each deal's points, in the order that they were scored. The rest of its row is zero.
void score_deals(const Practice *practice, Scored scorings[][MOST_SCORED]) {
    REQUIRE(practice->deals <= MOST_DEALS_SCORED);
    begin(practice);
    __builtin_memset(scorings, 0, practice->deals * sizeof *scorings);
    for (uint32_t number = 0; number < practice->deals; number++) {
        World world;
        Deal deal = deal_cards(&world, 0, NO_SEAT);
        int16_t before[SIDES] = {FAR_OFF, FAR_OFF, FAR_OFF};
        Scored *next = note_scores(scorings[number], &deal, before);
        while (deal.turn != NO_SEAT) {
            play_card(&deal, card_played(&deal, &world, NO_SEAT), NULL, NO_SEAT);
            next = note_scores(next, &deal, before);
        }
        for (int seat = 0; seat < known.seats; seat++) {
            score(&deal, seat, world.shows[seat]);
            next = note_scores(next, &deal, before);
        }
        score(&deal, known.seats - 1,
              tables->show[world.crib][world.starter / 4] + world.crib_nobs);
        note_scores(next, &deal, before);
    }
}

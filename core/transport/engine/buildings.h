/* The hand-over rule for buildings, over any storage. */
#ifndef BB_TRANSPORT_ENGINE_BUILDINGS_H
#define BB_TRANSPORT_ENGINE_BUILDINGS_H

#include "transport/engine/handovers.h"

/* The buffer that would take this kind now, or NULL. */
BB_HOT bb_stock *stock_wanting(const bb_workshop *shop, uint16_t kind) {
    for (bb_stock *stock = shop->stocks; stock < shop->stocks + shop->ingredients; stock++) {
        if (stock->kind == kind) {
            return stock->held < stock->most ? stock : NULL;
        }
    }
    return NULL;
}

BB_HOT bool wants_anything(const bb_workshop *shop) {
    bool wants = false;
    for (const bb_stock *stock = shop->stocks; stock < shop->stocks + shop->ingredients; stock++) {
        wants |= stock->held < stock->most;
    }
    return wants;
}

/* The first product that the building holds, or NULL. */
BB_HOT bb_stock *stock_to_give(const bb_workshop *shop) {
    bb_stock *products = shop->stocks + shop->ingredients;
    for (bb_stock *stock = products; stock < products + shop->products; stock++) {
        if (stock->held > 0) {
            return stock;
        }
    }
    return NULL;
}

BB_HOT bool can_begin_batch(const bb_workshop *shop) {
    bool can = shop->finish_tick == 0;
    for (uint32_t i = 0; can && i < (uint32_t)shop->ingredients + shop->products; i++) {
        const bb_stock *stock = &shop->stocks[i];
        can = i < shop->ingredients ? stock->held >= stock->count
                                    : stock->held + stock->count <= stock->most;
    }
    return can;
}

BB_HOT uint32_t next_in_circle(uint32_t turn, uint32_t count) {
    return turn + 1 < count ? turn + 1 : 0;
}

BB_HOT void take_ingredients(bb_work *work, bb_workshop *shop, const bb_dock *docks,
                             uint32_t count) {
    uint32_t turn = shop->input_turn;
    for (uint32_t i = 0; i < count; i++) {
        const bb_dock *dock = &docks[turn];
        turn = next_in_circle(turn, count);
        if (dock->chain == BB_NO_INDEX || !has_ready_item(work, dock->chain)) {
            continue;
        }
        bb_stock *stock = stock_wanting(shop, first_kind(work, dock->chain));
        if (stock == NULL) {
            continue;
        }
        if (work->reports) {
            report_first(work, BB_HANDOVER_BUILDING_IN, dock->building, dock->chain);
        }
        stock->held++;
        work->totals.in_buildings++;
        shop->input_turn = (uint8_t)turn;
        take_first(work, dock->chain);
    }
}

BB_HOT void work_on_batch(bb_work *work, bb_workshop *shop) {
    bb_stock *products = shop->stocks + shop->ingredients;
    if (shop->finish_tick == work->tick) {
        shop->finish_tick = 0;
        for (bb_stock *stock = products; stock < products + shop->products; stock++) {
            stock->held += stock->count;
            work->totals.made += stock->count;
            work->totals.in_buildings += stock->count;
        }
    }
    if (can_begin_batch(shop)) {
        shop->finish_tick = work->tick + shop->ticks;
        for (bb_stock *stock = shop->stocks; stock < products; stock++) {
            stock->held -= stock->count;
            work->totals.consumed += stock->count;
            work->totals.in_buildings -= stock->count;
        }
    }
}

BB_HOT void give_products(bb_work *work, bb_workshop *shop, const bb_dock *docks, uint32_t count) {
    uint32_t turn = shop->output_turn;
    bb_stock *stock = stock_to_give(shop);
    for (uint32_t i = 0; i < count && stock != NULL; i++) {
        const bb_dock *dock = &docks[turn];
        turn = next_in_circle(turn, count);
        const int64_t position =
            dock->chain != BB_NO_INDEX
                ? offer_at_entry(work, dock->chain, dock->position, stock->kind)
                : -1;
        if (position < 0) {
            continue;
        }
        if (work->reports) {
            bb_belts_report(work, BB_HANDOVER_BUILDING_OUT, dock->building,
                            (bb_place){dock->chain, position}, stock->kind);
        }
        stock->held--;
        work->totals.in_buildings--;
        work->handovers++;
        shop->output_turn = (uint8_t)turn;
        stock = stock_to_give(shop);
    }
}

static inline void run_building(bb_work *work, uint32_t building) {
    const bb_topology *topology = &work->belts->topology;
    const bb_dock_range range = topology->dock_ranges[building];
    bb_workshop *shop = &work->belts->workshops[building];
    if (range.inputs > 0 && wants_anything(shop)) {
        take_ingredients(work, shop, &topology->docks[range.first], range.inputs);
    }
    work_on_batch(work, shop);
    if (range.outputs > 0) {
        give_products(work, shop, &topology->docks[range.first + range.inputs], range.outputs);
    }
}

#endif

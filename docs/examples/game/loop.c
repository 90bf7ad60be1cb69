/* A game loop. A player falls onto a conveyor and is carried to a wall, which is then knocked out.
 * Meanwhile enemies spawn and steer toward the player, and each is removed when it touches. */
#include <beltbench/beltbench.h>

#include <stdio.h>
#include <stdlib.h>

#define PIXELS(count) ((count)*BB_UNITS_PER_PIXEL)

enum {
    TILE_PIXELS = 8,
    FLOOR_ROW = 4,
    FLOOR_TILES = 20,
    DOOR_COLUMN = 8,
    FRAMES = 120,
    SPAWN_EVERY = 20,
    MOST_BODIES = 16,
    PLAYER = 0, /* its body number, since it is added first */
};

typedef struct game {
    bb_wall_set *walls;
    bb_belt_set *belts;
    bb_simulation *bodies;
    bb_body player;
    bool is_enemy[MOST_BODIES]; /* by body number */
    int frame;
} game;

static void check(bb_status status) {
    if (status != BB_OK) {
        fprintf(stderr, "beltbench: %s\n", bb_status_text(status));
        exit(EXIT_FAILURE);
    }
}

static bb_body box_at(int32_t x, int32_t y) {
    return (bb_body){.x = x,
                     .y = y,
                     .w = PIXELS(8),
                     .h = PIXELS(8),
                     .layer = BB_DEFAULT_LAYER,
                     .mask = BB_DEFAULT_MASK};
}

static void start(game *self) {
    bb_tile walls[FLOOR_TILES + 1];
    bb_tile belts[FLOOR_TILES];
    for (int32_t x = 0; x < FLOOR_TILES; x++) {
        walls[x] = (bb_tile){.x = x, .y = FLOOR_ROW, .type = BB_TILE_WALL};
        belts[x] = (bb_tile){
            .x = x, .y = FLOOR_ROW - 1, .type = BB_TILE_BELT, .facing = BB_EAST, .speed = 32};
    }
    walls[FLOOR_TILES] = (bb_tile){.x = DOOR_COLUMN, .y = FLOOR_ROW - 1, .type = BB_TILE_WALL};
    check(bb_create_wall_set(TILE_PIXELS, walls, FLOOR_TILES + 1, NULL, &self->walls, NULL));
    check(bb_create_belt_set(TILE_PIXELS, belts, FLOOR_TILES, NULL, &self->belts, NULL));

    const bb_world empty = bb_default_world(BB_PAIRS);
    check(bb_create(bb_find_algorithm(BB_PAIRS, "sorted-grid", NULL), &empty, NULL, &self->bodies));
    uint32_t number = 0;
    self->player = box_at(0, 0);
    check(bb_add_body(self->bodies, &self->player, &number));
}

/* Gravity and the belt say where the player wants to go, and the walls say where it ends. */
static void move_player(game *self) {
    bb_body *player = &self->player;
    bb_found_belt belt;
    check(bb_belt_under(self->belts, player, &belt));
    player->dx = belt.dx;
    player->dy += PIXELS(1) / 4;

    bb_move_result move;
    check(bb_move_box(self->walls, player, &move));
    if (move.y != player->y + player->dy) {
        player->dy = 0;
    }
    if (move.x != player->x + player->dx) {
        printf("frame %d: the player breaks the wall at x = %d\n", self->frame,
               move.x / PIXELS(1) + 8);
        const bb_tile hole = {.x = DOOR_COLUMN, .y = FLOOR_ROW - 1, .type = BB_TILE_EMPTY};
        check(bb_edit_walls(self->walls, &hole, 1, NULL));
    }
    player->x = move.x;
    player->y = move.y;
    check(bb_set_positions(self->bodies, &(bb_body_vector){PLAYER, move.x, move.y}, 1));
}

static void spawn_enemy(game *self) {
    const bb_body enemy = box_at(PIXELS(150), PIXELS(-20));
    uint32_t number = 0; /* the lowest that is free, and there are never many enemies at once */
    check(bb_add_body(self->bodies, &enemy, &number));
    self->is_enemy[number] = true;
}

static int32_t toward(int64_t from, int64_t to) {
    return PIXELS(2) * ((to > from) - (to < from));
}

static void steer_enemies(const game *self) {
    bb_body_vector moves[MOST_BODIES];
    size_t count = 0;
    for (uint32_t number = 0; number < MOST_BODIES; number++) {
        if (self->is_enemy[number]) {
            bb_body_state enemy;
            check(bb_get_body(self->bodies, number, &enemy));
            moves[count++] = (bb_body_vector){number, toward(enemy.x, self->player.x),
                                              toward(enemy.y, self->player.y)};
        }
    }
    check(bb_set_moves(self->bodies, moves, count));
}

static void remove_enemies_that_touch(game *self) {
    bb_pairs_answer pairs[MOST_BODIES * MOST_BODIES / 2];
    bb_answers answers = {.records = pairs, .capacity = sizeof pairs / sizeof *pairs};
    check(bb_read(self->bodies, NULL, &answers));
    for (size_t i = 0; i < answers.count; i++) {
        if (pairs[i].a == PLAYER) {
            printf("frame %d: enemy %u touches the player\n", self->frame, (unsigned)pairs[i].b);
            check(bb_remove_body(self->bodies, pairs[i].b));
            self->is_enemy[pairs[i].b] = false;
        }
    }
}

int main(void) {
    game self = {0};
    start(&self);
    for (self.frame = 0; self.frame < FRAMES; self.frame++) {
        move_player(&self);
        if (self.frame % SPAWN_EVERY == 0) {
            spawn_enemy(&self);
        }
        steer_enemies(&self);
        check(bb_step(self.bodies, 1));
        remove_enemies_that_touch(&self);
    }
    printf("the player ends at %d, %d\n", self.player.x / PIXELS(1), self.player.y / PIXELS(1));
    bb_destroy(self.bodies);
    bb_destroy_belt_set(self.belts);
    bb_destroy_wall_set(self.walls);
    return EXIT_SUCCESS;
}

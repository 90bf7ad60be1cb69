/* Which grids there are, and the shape of their cells. */
#include "internal/random.h"
#include "pairs/sorted/grid.h"

/* A ring has under three cells a body, and one more marks the end of the last. */
size_t bb_most_cells(size_t bodies) {
    return 3 * bodies + (size_t)BB_MOST_LEVELS * BB_FEWEST_CELLS + 1;
}

static void add_tally(bb_tally *sum, bb_tally part) {
    sum->count += part.count;
    sum->w = (uint32_t)bb_max(sum->w, part.w);
    sum->h = (uint32_t)bb_max(sum->h, part.h);
}

static void add_survey(bb_survey *sum, const bb_survey *part) {
    for (uint32_t team = 0; team < BB_TEAMS; team++) {
        for (uint32_t size_class = 0; size_class < BB_SIZE_CLASSES; size_class++) {
            add_tally(&sum->sizes[team][size_class], part->sizes[team][size_class]);
        }
    }
    sum->min_x = (int32_t)bb_min(sum->min_x, part->min_x);
    sum->min_y = (int32_t)bb_min(sum->min_y, part->min_y);
    sum->max_x = (int32_t)bb_max(sum->max_x, part->max_x);
    sum->max_y = (int32_t)bb_max(sum->max_y, part->max_y);
}

/* Bands are three size classes wide, and placed so that the commonest is in the middle of one. */
static void add_levels_of_team(bb_sorted_grid *grid, uint32_t team, const bb_tally *sizes) {
    uint32_t counts[BB_SIZE_CLASSES];
    for (uint32_t size_class = 0; size_class < BB_SIZE_CLASSES; size_class++) {
        counts[size_class] = sizes[size_class].count;
    }
    const int64_t band_start = (int64_t)bb_commonest_class(counts) - 1;
    int64_t last_band = INT64_MIN;
    for (uint32_t size_class = 0; size_class < BB_SIZE_CLASSES; size_class++) {
        if (counts[size_class] == 0) {
            continue;
        }
        const int64_t band = bb_floor_div(size_class - band_start, BB_CLASSES_PER_LEVEL);
        if (band != last_band) {
            grid->levels[grid->level_count++] = (bb_level){.team = team};
            last_band = band;
        }
        add_tally(&grid->levels[grid->level_count - 1].size, sizes[size_class]);
        grid->level_of[team][size_class] = (uint8_t)(grid->level_count - 1);
    }
}

/* A row is as tall as any of its bodies, so that a body reaches into the next row at most. Columns
 * are narrower: the cells of a row lie side by side, so more of them cost no more look-ups. */
static void shape_cells(bb_level *level, const bb_survey *survey) {
    const uint32_t count = level->size.count;
    const uint32_t fewest_bits = bb_size_class(BB_FEWEST_CELLS);
    level->row_shift = bb_size_class(level->size.h);
    level->column_shift =
        (uint32_t)bb_min(bb_size_class(level->size.w / 4 + 1), 32 - (int64_t)fewest_bits);
    /* The ring must divide 2^32 units evenly, so that it has no seam where x wraps. */
    const int64_t bits = bb_min(bb_max(bb_size_class(count + count / 2), fewest_bits),
                                32 - (int64_t)level->column_shift);
    level->cell_mask = (1U << bits) - 1;

    /* If the whole scene nearly fits the ring, rows follow each other, which keeps neighbours close
     * in memory. If not, steps of the golden ratio spread the rows evenly round it. */
    const int64_t columns = (((int64_t)survey->max_x - survey->min_x) >> level->column_shift) + 1;
    const int64_t rows = (((int64_t)survey->max_y - survey->min_y) >> level->row_shift) + 1;
    const bool fits = columns <= (INT64_C(2) << bits) / rows;
    level->stride = fits ? (uint32_t)columns : (uint32_t)(BB_GOLDEN_RATIO_64 >> (64 - bits)) | 1;
}

void bb_plan_levels(bb_sorted_grid *grid) {
    bb_survey *survey = &grid->parts[0].survey;
    for (uint32_t part = 1; part < grid->part_count; part++) {
        add_survey(survey, &grid->parts[part].survey);
    }
    grid->level_count = 0;
    for (uint32_t team = 0; team < BB_TEAMS; team++) {
        add_levels_of_team(grid, team, survey->sizes[team]);
    }
    uint32_t slots = 0;
    grid->cell_count = 0;
    for (uint32_t i = 0; i < grid->level_count; i++) {
        bb_level *level = &grid->levels[i];
        shape_cells(level, survey);
        level->first_slot = slots;
        level->first_cell = grid->cell_count;
        slots += level->size.count;
        grid->cell_count += level->cell_mask + 1;
    }
}

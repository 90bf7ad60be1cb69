#include "transport/engine/queue.h"

void bb_slots_rewind(bb_queue *queue) {
    const uint32_t ahead = bb_slots_ahead(queue);
    memmove(queue->items - ahead, queue->items, queue->count * sizeof(bb_slot));
    queue->items -= ahead;
    queue->spare = (uint16_t)(queue->spare + ahead);
}

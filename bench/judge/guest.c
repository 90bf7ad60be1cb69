#include "judge/guest.h"

/* The command line names them once, for the whole process and its children. */
static guest *guests[MAX_GUESTS];
static size_t guest_count;

bool admit_guest(guest *guest, error *error) {
    if (guest_count == MAX_GUESTS) {
        return fail(error, "plug-ins can bring at most %d algorithms", MAX_GUESTS);
    }
    guests[guest_count++] = guest;
    return true;
}

void dismiss_guests(void) {
    guest_count = 0;
}

const guest *guest_at(size_t index) {
    return index < guest_count ? guests[index] : NULL;
}

static guest *find_guest(const bb_algorithm *algorithm) {
    for (size_t i = 0; i < guest_count; i++) {
        if (&guests[i]->algorithm == algorithm) {
            return guests[i];
        }
    }
    return NULL;
}

const guest *guest_of(const bb_algorithm *algorithm) {
    return find_guest(algorithm);
}

void wake_algorithm(const bb_algorithm *algorithm) {
    guest *guest = find_guest(algorithm);
    if (guest != NULL && guest->wake != NULL) {
        guest->wake(guest);
    }
}

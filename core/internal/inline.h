#ifndef BB_INTERNAL_INLINE_H
#define BB_INTERNAL_INLINE_H

/* Marks a helper that is fast only when compiled into its caller, with the caller's constants. */
#define BB_INLINE static inline __attribute__((always_inline))

#endif

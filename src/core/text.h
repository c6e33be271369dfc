/* Building and reading text, whatever the locale. */
#ifndef PM_CORE_TEXT_H
#define PM_CORE_TEXT_H

#include "core/base.h"

/* Appends to the string in `text`, cutting at `size`. */
void pm_append(char *text, size_t size, const char *format, ...) PM_PRINTF(3, 4);

/* These ignore the case of ASCII letters. */
bool pm_same_word(const char *a, const char *b);
bool pm_contains_word(const char *text, const char *part);

/* The place of `word` in a list that ends with NULL, or -1. */
int pm_word_index(const char *const *words, const char *word);

/* As pm_word_index, but a miss is an error that names `what`, the nearest word and all the choices. */
portmath_status pm_word_parse(const char *what, const char *const *words, const char *word, int *index);

/* Decimal digits only, with a value from `low` to `high`; else an error that names `what`. */
portmath_status pm_integer_parse(const char *what, const char *text, int64_t low, int64_t high, int64_t *value);

/* Cuts the next blank-separated word out of *cursor, in place. NULL at the end. */
char *pm_next_word(char **cursor);

/* Cuts the next key=value out of *cursor, in place; blanks may surround the sign. *key is NULL at the end. */
portmath_status pm_next_pair(char **cursor, char **key, char **value);

/* Cuts blanks from both ends, in place. */
char *pm_trim(char *text);

#endif

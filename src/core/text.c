#include "core/text.h"

#include "core/error.h"

#include <inttypes.h>
#include <stdarg.h>
#include <stdio.h>
#include <string.h>

#define BLANKS " \t\r\n\v\f"

enum { LONGEST_WORD = 40 };

void pm_append(char *text, size_t size, const char *format, ...)
{
    const size_t used = strlen(text);
    va_list arguments;
    va_start(arguments, format);
    vsnprintf(text + used, size - used, format, arguments);
    va_end(arguments);
}

portmath_status pm_text_open(pm_text_stream *text)
{
    *text = (pm_text_stream){0};
    text->stream = open_memstream(&text->data, &text->size);
    return text->stream ? PORTMATH_OK : pm_no_memory();
}

portmath_status pm_text_close(pm_text_stream *text, portmath_status status)
{
    const bool cut = ferror(text->stream);
    const bool closed = fclose(text->stream) == 0;
    return status == PORTMATH_OK && (cut || !closed) ? pm_no_memory() : status;
}

void pm_make_printable(char *text)
{
    for (; *text; text++)
        if ((unsigned char)*text < ' ' || *text == '\x7f')
            *text = ' ';
}

size_t pm_byte_order_mark_size(const char *text, size_t size)
{
    return size >= 3 && memcmp(text, "\xEF\xBB\xBF", 3) == 0 ? 3 : 0;
}

static int fold(char c) { return c >= 'A' && c <= 'Z' ? c - 'A' + 'a' : c; }

static bool starts_with(const char *text, const char *start)
{
    for (; *start; text++, start++)
        if (fold(*text) != fold(*start))
            return false;
    return true;
}

bool pm_same_word(const char *a, const char *b) { return strlen(a) == strlen(b) && starts_with(a, b); }

bool pm_contains_word(const char *text, const char *part)
{
    for (; *text; text++)
        if (starts_with(text, part))
            return true;
    return !*part;
}

int pm_word_index(const char *const *words, const char *word)
{
    for (int i = 0; words[i]; i++)
        if (pm_same_word(words[i], word))
            return i;
    return -1;
}

static int64_t edit_distance(const char *a, const char *b)
{
    const size_t length = strnlen(b, LONGEST_WORD);
    int64_t row[LONGEST_WORD + 1];
    for (size_t j = 0; j <= LONGEST_WORD; j++)
        row[j] = (int64_t)j;
    for (; *a; a++) {
        int64_t diagonal = row[0]++;
        for (size_t j = 1; j <= length; j++) {
            const int64_t replace = diagonal + (fold(*a) != fold(b[j - 1]));
            diagonal = row[j];
            row[j] = pm_min(replace, pm_min(row[j], row[j - 1]) + 1);
        }
    }
    return row[length];
}

portmath_status pm_word_parse(const char *what, const char *const *words, const char *word, int *index)
{
    *index = pm_word_index(words, word);
    if (*index >= 0)
        return PORTMATH_OK;
    if (!words[0])
        return pm_invalid("unknown %s '%.60s'; there are none here", what, word);
    char choices[PM_MESSAGE_SIZE / 2] = "";
    int nearest = 0;
    for (int i = 0; words[i]; i++) {
        pm_append(choices, sizeof choices, "%s%s", i ? ", " : "", words[i]);
        if (edit_distance(word, words[i]) < edit_distance(word, words[nearest]))
            nearest = i;
    }
    return pm_invalid("unknown %s '%.60s'; the nearest is '%s' (of %s)", what, word, words[nearest], choices);
}

portmath_status pm_integer_parse(const char *what, const char *text, int64_t low, int64_t high, int64_t *value)
{
    int64_t number = 0;
    const size_t digits = strspn(text, "0123456789");
    for (size_t i = 0; i < digits; i++)
        number = pm_size_add(pm_size_mul(number, 10), text[i] - '0');
    if (digits == 0 || text[digits] || number < low || number > high)
        return pm_invalid("%s is '%.60s'; it must be a whole number from %" PRId64 " to %" PRId64, what, text, low,
                          high);
    *value = number;
    return PORTMATH_OK;
}

char *pm_next_word(char **cursor)
{
    char *const word = *cursor + strspn(*cursor, BLANKS);
    char *const end = word + strcspn(word, BLANKS);
    *cursor = *end ? end + 1 : end;
    *end = '\0';
    return *word ? word : NULL;
}

char *pm_next_field(char **cursor, const char *separator)
{
    char *const field = *cursor, *const end = strstr(field, separator);
    *cursor = end ? end + strlen(separator) : field + strlen(field);
    if (end)
        *end = '\0';
    return field;
}

portmath_status pm_next_pair(char **cursor, char **key, char **value)
{
    char *const start = *cursor + strspn(*cursor, BLANKS);
    *key = *value = NULL;
    if (!*start)
        return PORTMATH_OK;
    char *const end = start + strcspn(start, BLANKS "=");
    char *const sign = end + strspn(end, BLANKS);
    const bool has_sign = *sign == '=';
    *end = '\0';
    if (!has_sign || !*start)
        return pm_invalid("'%.60s' is not of the form key=value", *start ? start : "=");
    *cursor = sign + 1;
    *key = start;
    *value = pm_next_word(cursor);
    return *value ? PORTMATH_OK : pm_invalid("'%.60s' has no value", start);
}

char *pm_trim(char *text)
{
    text += strspn(text, BLANKS);
    size_t length = strlen(text);
    while (length > 0 && strchr(BLANKS, text[length - 1]))
        text[--length] = '\0';
    return text;
}

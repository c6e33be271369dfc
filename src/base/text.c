#include "base/text.h"

#include "base/error.h"

#include <inttypes.h>
#include <stdarg.h>
#include <stdio.h>
#include <string.h>

#define BLANKS " \t\r\n\v\f"

enum { LONGEST_WORD = 40, LONGEST_SHOWN = 60 };

void pm_append(char *text, size_t size, const char *format, ...)
{
    const size_t used = strlen(text);
    va_list arguments;
    va_start(arguments, format);
    vsnprintf(text + used, size - used, format, arguments);
    va_end(arguments);
}

void pm_make_printable(char *text)
{
    for (; *text; text++)
        if ((unsigned char)*text < ' ' || *text == '\x7f')
            *text = ' ';
}

/* Decodes the UTF-8 character at `text`. Returns its size in bytes, or 0 if it is invalid. */
static int decode(const unsigned char *text, unsigned *code)
{
    const int size = *text < 0x80 ? 1 : *text < 0xC2 ? 0 : *text < 0xE0 ? 2 : *text < 0xF0 ? 3 : *text < 0xF5 ? 4 : 0;
    *code = size > 1 ? *text & (0x7FU >> size) : *text;
    for (int i = 1; i < size; i++) {
        if ((text[i] & 0xC0) != 0x80)
            return 0;
        *code = *code << 6 | (text[i] & 0x3FU);
    }
    return size;
}

/* Names the look-alikes of ASCII characters that word processors and web pages insert. */
static const char *character_name(unsigned code)
{
    static const struct {
        unsigned first, last;
        const char *name;
    } names[] = {{0xA0, 0xA0, " no-break space"},
                 {0xD7, 0xD7, " multiplication sign"},
                 {0x2000, 0x200A, " space"},
                 {0x200B, 0x200B, " zero-width space"},
                 {0x2010, 0x2015, " dash"},
                 {0x2018, 0x201F, " curly quote"},
                 {0x2026, 0x2026, " ellipsis"},
                 {0x202F, 0x202F, " narrow no-break space"},
                 {0x3000, 0x3000, " ideographic space"},
                 {0xFEFF, 0xFEFF, " byte-order mark"}};
    for (int i = 0; i < PM_COUNT(names); i++)
        if (code >= names[i].first && code <= names[i].last)
            return names[i].name;
    return "";
}

static bool is_plain(char c) { return (c >= ' ' && c <= '~') || strchr(BLANKS, c); }

pm_shown_text pm_show(const char *text)
{
    pm_shown_text shown = {""};
    while (*text && strlen(shown.text) < LONGEST_SHOWN) {
        unsigned code = 0;
        const int size = decode((const unsigned char *)text, &code);
        if (*text >= ' ' && *text <= '~')
            pm_append(shown.text, sizeof shown.text, "%c", *text);
        else if (size > 0)
            pm_append(shown.text, sizeof shown.text, "<U+%04X%s>", code, character_name(code));
        else
            pm_append(shown.text, sizeof shown.text, "<byte 0x%02X>", (unsigned char)*text);
        text += size > 0 ? size : 1;
    }
    return shown;
}

portmath_status pm_check_ascii(const char *text)
{
    const char *odd = text;
    while (*odd && is_plain(*odd))
        odd++;
    if (!*odd)
        return PORTMATH_OK;
    const char *start = odd;
    while (start > text && odd - start < LONGEST_WORD && !strchr(BLANKS, start[-1]))
        start--;
    char word[2 * LONGEST_WORD] = "";
    pm_append(word, sizeof word, "%.*s", (int)strcspn(start, BLANKS), start);
    return pm_invalid("'%s' has a character that is not printable ASCII; type it again", pm_show(word).text);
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

/* The word that `typed` most likely misspells, or NULL if none is close or two tie. */
static const char *nearest_word(const char *const *words, const char *typed)
{
    const char *nearest = NULL;
    int64_t least = INT64_MAX;
    for (; *words; words++) {
        const bool begun = *typed && (starts_with(*words, typed) || starts_with(typed, *words));
        const int64_t distance = edit_distance(typed, *words), length = (int64_t)strlen(*words);
        const int64_t rank = 2 * distance - begun;
        if (rank > least || (!begun && distance > pm_min((length + 1) / 2, length - 1)))
            continue;
        nearest = rank < least ? *words : NULL;
        least = rank;
    }
    return nearest;
}

portmath_status pm_word_refuse(const char *what, const char *const *words, const char *word, const char *nearest)
{
    char choices[PM_MESSAGE_SIZE / 2] = "";
    for (int i = 0; words[i]; i++)
        pm_append(choices, sizeof choices, "%s%s", i ? ", " : "", words[i]);
    if (!words[0])
        return pm_invalid("unknown %s '%s'; there are none here", what, pm_show(word).text);
    if (!nearest)
        return pm_invalid("unknown %s '%s'; the choices are %s", what, pm_show(word).text, choices);
    return pm_invalid("unknown %s '%s'; the nearest is '%s' (of %s)", what, pm_show(word).text, nearest, choices);
}

portmath_status pm_word_parse(const char *what, const char *const *words, const char *word, int *index)
{
    *index = pm_word_index(words, word);
    return *index >= 0 ? PORTMATH_OK : pm_word_refuse(what, words, word, nearest_word(words, word));
}

portmath_status pm_integer_parse(const char *what, const char *text, int64_t low, int64_t high, int64_t *value)
{
    int64_t number = 0;
    const char *const start = text + (low < 0 && *text == '-');
    const size_t digits = strspn(start, "0123456789");
    for (size_t i = 0; i < digits; i++)
        number = pm_size_add(pm_size_mul(number, 10), start[i] - '0');
    number = start == text ? number : -number;
    if (digits == 0 || start[digits] || number < low || number > high)
        return pm_invalid("%s is '%s'; it must be a whole number from %" PRId64 " to %" PRId64, what,
                          pm_show(text).text, low, high);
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
        return pm_invalid("'%s' is not of the form key=value", pm_show(*start ? start : "=").text);
    *cursor = sign + 1;
    *key = start;
    *value = pm_next_word(cursor);
    return *value ? PORTMATH_OK : pm_invalid("'%s' has no value", pm_show(start).text);
}

char *pm_trim(char *text)
{
    text += strspn(text, BLANKS);
    size_t length = strlen(text);
    while (length > 0 && strchr(BLANKS, text[length - 1]))
        text[--length] = '\0';
    return text;
}

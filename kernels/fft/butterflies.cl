/* Forward transforms of a few points, in registers. Every size is a constant where these are inlined. */
#ifndef BUTTERFLIES_CL
#define BUTTERFLIES_CL

#include "fft/point.cl"

#if DOUBLE
#define EXACT(digits) digits
#else
#define EXACT(digits) digits##f
#endif

/* The cosine and sine of k / n of a turn, for k from 1 to n / 2. */
constant real circle_3[][2] = {{EXACT(-0.5), EXACT(0.86602540378443864676)}};
constant real circle_5[][2] = {{EXACT(0.3090169943749474241), EXACT(0.95105651629515357212)},
                               {EXACT(-0.8090169943749474241), EXACT(0.58778525229247312917)}};
constant real circle_7[][2] = {{EXACT(0.62348980185873353053), EXACT(0.78183148246802980871)},
                               {EXACT(-0.22252093395631440429), EXACT(0.97492791218182360702)},
                               {EXACT(-0.90096886790241912624), EXACT(0.43388373911755812048)}};
constant real circle_9[][2] = {{EXACT(0.7660444431189780352), EXACT(0.64278760968653932632)},
                               {EXACT(0.17364817766693034885), EXACT(0.98480775301220805937)},
                               {EXACT(-0.5), EXACT(0.86602540378443864676)},
                               {EXACT(-0.93969262078590838405), EXACT(0.34202014332566873304)}};
constant real circle_11[][2] = {{EXACT(0.84125353283118116886), EXACT(0.54064081745559758211)},
                                {EXACT(0.41541501300188642553), EXACT(0.90963199535451837141)},
                                {EXACT(-0.14231483827328514044), EXACT(0.98982144188093273238)},
                                {EXACT(-0.65486073394528506406), EXACT(0.75574957435425828377)},
                                {EXACT(-0.95949297361449738989), EXACT(0.28173255684142969771)}};
constant real circle_13[][2] = {{EXACT(0.8854560256532098959), EXACT(0.46472317204376854566)},
                                {EXACT(0.56806474673115580251), EXACT(0.82298386589365639458)},
                                {EXACT(0.12053668025532305335), EXACT(0.9927088740980539928)},
                                {EXACT(-0.35460488704253562597), EXACT(0.93501624268541482344)},
                                {EXACT(-0.74851074817110109863), EXACT(0.66312265824079520238)},
                                {EXACT(-0.97094181742605202716), EXACT(0.23931566428755776715)}};
constant real circle_16[][2] = {{EXACT(0.92387953251128675613), EXACT(0.38268343236508977173)},
                                {EXACT(0.7071067811865475244), EXACT(0.7071067811865475244)},
                                {EXACT(0.38268343236508977173), EXACT(0.92387953251128675613)},
                                {0, 1},
                                {EXACT(-0.38268343236508977173), EXACT(0.92387953251128675613)},
                                {EXACT(-0.7071067811865475244), EXACT(0.7071067811865475244)},
                                {EXACT(-0.92387953251128675613), EXACT(0.38268343236508977173)},
                                {-1, 0}};

typedef constant real (*circle_table)[2];

/* exp(2 pi i k / n), for k that is no multiple of n. */
INLINE real2 circle(circle_table table, const int n, int k)
{
    k %= n;
    constant real *const entry = table[min(k, n - k) - 1];
    return (real2)(entry[0], 2 * k > n ? -entry[1] : entry[1]);
}

INLINE void butterfly_2(point *x)
{
    const point sum = plus(x[0], x[1]);
    x[1] = minus(x[0], x[1]);
    x[0] = sum;
}

INLINE void butterfly_4(point *x)
{
    const point even_sum = plus(x[0], x[2]), even_difference = minus(x[0], x[2]);
    const point odd_sum = plus(x[1], x[3]), odd_difference = times_minus_i(minus(x[1], x[3]));
    x[0] = plus(even_sum, odd_sum);
    x[1] = plus(even_difference, odd_difference);
    x[2] = minus(even_sum, odd_sum);
    x[3] = minus(even_difference, odd_difference);
}

/* Outputs k and n - k share their products with the sums and differences of inputs j and n - j. An output's cosines add
 * up to -1/2, so the first sum can be subtracted from the others and given that weight. That costs no more operations,
 * and a constant input then gives exact zeros, which some programs test for. For n > 13 it would add too much error. */
INLINE void butterfly_odd(point *x, const int n, circle_table table)
{
    const point first = x[0];
    point sums[15], differences[15];
    UNROLL
    for (int j = 1; j <= n / 2; j++) {
        sums[j - 1] = plus(x[j], x[n - j]);
        differences[j - 1] = times_minus_i(minus(x[j], x[n - j]));
        x[0] = plus(x[0], sums[j - 1]);
    }
    const bool takes_out = n <= 13;
    const point common = add_times_real(first, sums[0], EXACT(-0.5));
    UNROLL
    for (int j = 2; j <= (takes_out ? n / 2 : 0); j++)
        sums[j - 1] = minus(sums[j - 1], sums[0]);
    UNROLL
    for (int k = 1; k <= n / 2; k++) {
        point even = takes_out ? common : add_times_real(first, sums[0], circle(table, n, k).x);
        point odd = times_real(differences[0], circle(table, n, k).y);
        UNROLL
        for (int j = 2; j <= n / 2; j++) {
            even = add_times_real(even, sums[j - 1], circle(table, n, j * k).x);
            odd = add_times_real(odd, differences[j - 1], circle(table, n, j * k).y);
        }
        x[k] = plus(even, odd);
        x[n - k] = minus(even, odd);
    }
}

/* x exp(-2 pi i k / n), for n of 8, 9 or 16. */
INLINE point rotated(point x, const int n, int k)
{
    if (k == 0)
        return x;
    if (4 * k == n)
        return times_minus_i(x);
    return times(x, n == 9 ? circle(circle_9, n, n - k) : circle(circle_16, 16, (n - k) * (16 / n)));
}

/* Defines a butterfly of size A B from those of sizes A and B. Coprime sizes need no twiddles, only Good's indexing. */
#define DEFINE_COMPOSITE(name, A, B, COPRIME)                                \
    INLINE void name(point *x)                                               \
    {                                                                        \
        point grid[A][B];                                                    \
        UNROLL                                                               \
        for (int b = 0; b < B; b++) {                                        \
            point column[A];                                                 \
            UNROLL                                                           \
            for (int a = 0; a < A; a++)                                      \
                column[a] = x[(a * B + b * (COPRIME ? A : 1)) % (A * B)];    \
            butterfly_##A(column);                                           \
            UNROLL                                                           \
            for (int a = 0; a < A; a++)                                      \
                grid[a][b] = rotated(column[a], A * B, COPRIME ? 0 : a * b); \
        }                                                                    \
        UNROLL                                                               \
        for (int a = 0; a < A; a++)                                          \
            butterfly_##B(grid[a]);                                          \
        UNROLL                                                               \
        for (int k = 0; k < A * B; k++)                                      \
            x[k] = grid[k % A][COPRIME ? k % B : k / A];                     \
    }

INLINE void butterfly_3(point *x) { butterfly_odd(x, 3, circle_3); }
INLINE void butterfly_5(point *x) { butterfly_odd(x, 5, circle_5); }
INLINE void butterfly_7(point *x) { butterfly_odd(x, 7, circle_7); }
INLINE void butterfly_11(point *x) { butterfly_odd(x, 11, circle_11); }
INLINE void butterfly_13(point *x) { butterfly_odd(x, 13, circle_13); }
DEFINE_COMPOSITE(butterfly_6, 2, 3, true)
DEFINE_COMPOSITE(butterfly_8, 2, 4, false)
DEFINE_COMPOSITE(butterfly_9, 3, 3, false)
DEFINE_COMPOSITE(butterfly_10, 2, 5, true)
DEFINE_COMPOSITE(butterfly_12, 4, 3, true)
DEFINE_COMPOSITE(butterfly_16, 4, 4, false)

#define FOR_RADICES(X) X(2) X(3) X(4) X(5) X(6) X(7) X(8) X(9) X(10) X(11) X(12) X(13) X(16)

#endif

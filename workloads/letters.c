/* Synthetic capitals, in place of the thesis's lost hand-written ones. Each is drawn from distorted strokes
 * and then treated as in section 5.4: scaled to fill a window of 80 x 120 pixels, inked with a brush 5
 * pixels wide, and reduced to the share of ink in each of 10 x 10 cells. */
#include <math.h>

#include "support/random.h"
#include "workloads/source.h"

enum {
    LETTERS = 26,
    TRAIN_SAMPLES = 50,
    TEST_SAMPLES = 10,
    CELLS = 10,
    CELL_WIDTH = 8,
    CELL_HEIGHT = 12,
    WIDTH = CELLS * CELL_WIDTH,
    HEIGHT = CELLS * CELL_HEIGHT,
    BRUSH = 5,
    CURVE_PIECES = 4,
    MOST_POINTS = 80,
};

/* Two ways to write each letter. A point is two digits, rightward and downward. The mark before it says how
 * the pen arrives: a space lifted, '-' in a line, and '~' in a curve, which is pulled toward that point and
 * ends at the one that follows it directly. */
static const char *const forms[LETTERS][2] = {
    {" 09-40-89 16-76", " 09~1040~7089 05-85"},
    {" 00-09 00~7062~6424~9486~8909", " 10-19 01~8062~5434~9587~7908"},
    {" 81~6040~0004~0949~7988", " 70~1105~0949~6987"},
    {" 00-09 00~8084~8909", " 10-19 00~9285~7909"},
    {" 80-00-09-89 04-64", " 10-19-88 00-70 15-64"},
    {" 80-00-09 04-64", " 10-19 01-80 05-64"},
    {" 81~6040~0004~0949~8985-45", " 70~1005~0938~7875 45-85-89"},
    {" 00-09 80-89 04-84", " 10-19 70-79 05-84"},
    {" 40-49 10-70 19-79", " 40-49"},
    {" 60-66~6939~0907", " 20-80 50-57~5929~0906"},
    {" 00-09 70-05 24-89", " 10-19 70-14-89"},
    {" 00-09-89", " 20-09~4889"},
    {" 09-00-46-80-89", " 09-20-48-60-89"},
    {" 09-00-89-80", " 09-11-68~8580"},
    {" 40~0004~0949~8984~8040", " 50~1005~0939~8884~8031"},
    {" 09-00~8082~8505", " 10-19 01~8072~7415"},
    {" 40~0004~0848~8884~8040 56-89", " 40~0004~0737~7774~7040 35~5989"},
    {" 09-00~7072~7404 24-89", " 10-19 01~8062~5515-88"},
    {" 81~6040~0002~0444~8587~8949~1908", " 70~1012~1344~8677~6908"},
    {" 00-80 40-49", " 01-80 40-39"},
    {" 00-05~0949~8985-80", " 00~0939~7870-89"},
    {" 00-49-80", " 01-39~5380"},
    {" 00-29-43-69-80", " 00~0929~4844~4969~8880"},
    {" 00-89 80-09", " 11-78 80-09"},
    {" 00-44-80 44-49", " 00-45 80-29"},
    {" 00-80-09-89", " 10-70-09-89 24-64"},
};

typedef struct {
    double x, y;
} Point;

typedef struct {
    int count;
    Point points[MOST_POINTS];
    bool lifted[MOST_POINTS];
} Path;

/* One writer's habits. */
typedef struct {
    Random *random;
    double slant, tilt, bulge_x, bulge_y, tremor;
} Hand;

/* Bit i of a row is the pixel in column i. */
typedef unsigned __int128 PixelRow;

static Hand random_hand(Random *random)
{
    Hand hand = {.random = random};
    hand.slant = random_between(random, -0.2, 0.35);
    hand.tilt = random_between(random, -0.15, 0.15);
    hand.bulge_x = random_between(random, -0.05, 0.05);
    hand.bulge_y = random_between(random, -0.05, 0.05);
    hand.tremor = random_between(random, 0.3, 0.9);
    return hand;
}

static Point place(const Hand *hand, const char *digits)
{
    double x = digits[0] - '0' - 4.0 + random_between(hand->random, -hand->tremor, hand->tremor);
    double y = digits[1] - '0' - 4.5 + random_between(hand->random, -hand->tremor, hand->tremor);
    return (Point){x - hand->slant * y + hand->bulge_x * x * x, y + hand->tilt * x + hand->bulge_y * y * y};
}

static Point between(Point from, Point to, double share)
{
    return (Point){from.x + (to.x - from.x) * share, from.y + (to.y - from.y) * share};
}

static void add_point(Path *path, Point point, bool lifted)
{
    path->lifted[path->count] = lifted;
    path->points[path->count++] = point;
}

static void write_form(const char *form, const Hand *hand, Path *path)
{
    Point pen = {0, 0};
    while (*form) {
        char mark = *form;
        Point start = pen;
        pen = place(hand, form + 1);
        form += 3;
        if (mark == '~') {
            Point pull = pen;
            pen = place(hand, form);
            form += 2;
            for (int piece = 1; piece < CURVE_PIECES; piece++) {
                double share = (double)piece / CURVE_PIECES;
                add_point(path, between(between(start, pull, share), between(pull, pen, share), share),
                          false);
            }
        }
        add_point(path, pen, mark == ' ');
    }
}

/* Centres the path and stretches it over the places that the brush's corner may take. A narrow letter is
 * widened only so far, or a plain I would become a diagonal. */
static void fit_window(Path *path)
{
    Point low = {INFINITY, INFINITY}, high = {-INFINITY, -INFINITY};
    for (int i = 0; i < path->count; i++) {
        Point point = path->points[i];
        low = (Point){MIN(low.x, point.x), MIN(low.y, point.y)};
        high = (Point){MAX(high.x, point.x), MAX(high.y, point.y)};
    }
    Point middle = between(low, high, 0.5);
    double height = high.y - low.y, width = MAX(high.x - low.x, 0.7 * height);
    for (int i = 0; i < path->count; i++) {
        Point *point = &path->points[i];
        point->x = (0.5 + (point->x - middle.x) / width) * (WIDTH - BRUSH) + 0.5;
        point->y = (0.5 + (point->y - middle.y) / height) * (HEIGHT - BRUSH) + 0.5;
    }
}

/* Marks where the brush's top left corner passes. */
static void trace_line(PixelRow *corners, Point from, Point to)
{
    int steps = (int)MAX(fabs(to.x - from.x), fabs(to.y - from.y)) + 1;
    double stride = 1.0 / steps;
    for (int step = 0; step <= steps; step++) {
        Point point = between(from, to, step * stride);
        corners[(int)point.y] |= (PixelRow)1 << (int)point.x;
    }
}

/* Sweeps a round brush over the marks. */
static void spread_ink(const PixelRow *corners, PixelRow *ink)
{
    for (int y = 0; y <= HEIGHT - BRUSH; y++) {
        PixelRow narrow = corners[y] << 1 | corners[y] << 2 | corners[y] << 3;
        PixelRow wide = narrow << 1 | narrow >> 1;
        for (int i = 0; i < BRUSH; i++)
            ink[y + i] |= i == 0 || i == BRUSH - 1 ? narrow : wide;
    }
}

/* Replaces each byte, which is one cell wide, by the number of its set bits. */
static PixelRow count_in_bytes(PixelRow bits)
{
    const PixelRow ones = ~(PixelRow)0 / 0xff;
    bits -= bits >> 1 & ones * 0x55;
    bits = (bits & ones * 0x33) + (bits >> 2 & ones * 0x33);
    return (bits + (bits >> 4)) & ones * 0x0f;
}

static void reduce_to_cells(const PixelRow *ink, double *cells)
{
    for (int row = 0; row < CELLS; row++) {
        PixelRow counts = 0;
        for (int y = 0; y < CELL_HEIGHT; y++)
            counts += count_in_bytes(*ink++);
        for (int column = 0; column < CELLS; column++, counts >>= CELL_WIDTH)
            *cells++ = (uint8_t)counts / (double)(CELL_WIDTH * CELL_HEIGHT);
    }
}

static void draw_letter(uint32_t letter, Random *random, double *cells)
{
    Hand hand = random_hand(random);
    Path path = {0};
    write_form(forms[letter][random_below(random_next(random), 2)], &hand, &path);
    fit_window(&path);

    PixelRow corners[HEIGHT] = {0}, ink[HEIGHT] = {0};
    for (int i = 1; i < path.count; i++)
        if (!path.lifted[i])
            trace_line(corners, path.points[i - 1], path.points[i]);
    spread_ink(corners, ink);
    reduce_to_cells(ink, cells);
}

bool letters_load(Dataset *dataset, const DataRequest *request G_GNUC_UNUSED, int variant G_GNUC_UNUSED,
                  GError **error)
{
    dataset_set_shape(dataset, CELLS * CELLS, LETTERS, true);
    if (!dataset_allocate(dataset, LETTERS * TRAIN_SAMPLES, LETTERS * TEST_SAMPLES, error))
        return false;
    for (int letter = 0; letter < LETTERS; letter++)
        column_rename(&dataset->scaling.output_columns[letter], (char[]){(char)('A' + letter), '\0'});

    Random random = {.key = 0xabc};
    for (uint32_t row = 0; row < LETTERS * (TRAIN_SAMPLES + TEST_SAMPLES); row++) {
        draw_letter(row % LETTERS, &random, dataset->x + row * CELLS * CELLS);
        dataset->goal[row] = row % LETTERS;
    }
    dataset_describe(dataset, "the letter", "drawn from distorted strokes");
    return dataset_scale(dataset, error);
}

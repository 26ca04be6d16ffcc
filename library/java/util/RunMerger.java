package java.util;

import howwrong.Host;

/**
 * Sorts long rows of objects by Tim Peters's method: it merges natural runs, and gallops while one run keeps winning.
 * One merge routine serves both directions, by reading the rows through a start and a step of 1 or -1.
 */
@SuppressWarnings("unchecked")
final class RunMerger {
    private static final int GALLOP_PAYS = 7;

    private final Object[] items;
    private final Comparator<Object> order;
    /** Run {@code i} is from {@code edges[i]} to {@code edges[i + 1]}. */
    private final int[] edges = new int[50];
    private int runs;
    private int winsBeforeGallop = GALLOP_PAYS;
    private int step;
    private int output;

    /** What is left of one of the two runs in a merge. */
    private static final class Rest {
        Object[] row;
        int at;
        int count;

        Rest(Object[] row, int start, int count, int step) {
            this.row = row;
            this.count = count;
            at = step > 0 ? start : start + count - 1;
        }
    }

    RunMerger(Object[] items, Comparator<Object> order) {
        this.items = items;
        this.order = order;
    }

    void sort(int from, int to) {
        int shortest = to - from;
        int halvings = 0;
        while (shortest >> halvings >= ObjectSort.LONG) halvings++;
        shortest = ((shortest - 1) >> halvings) + 1;
        edges[0] = from;
        while (from < to) {
            int sorted = ObjectSort.straightenRun(items, from, to, order);
            int end = Math.max(sorted, Math.min(to, from + shortest));
            ObjectSort.insertRest(items, from, sorted, end, order);
            edges[++runs] = from = end;
            while (runs > 1 && isUnbalanced()) mergeNearTop();
        }
        while (runs > 1) mergeNearTop();
    }

    /** The length of the run {@code depth} below the newest. */
    private int length(int depth) { return edges[runs - depth] - edges[runs - depth - 1]; }

    private boolean isUnbalanced() {
        return length(1) <= length(0)
                || runs > 2 && length(2) <= length(1) + length(0)
                || runs > 3 && length(3) <= length(2) + length(1);
    }

    private void mergeNearTop() {
        int seam = runs > 2 && length(2) < length(0) ? runs - 2 : runs - 1;
        int start = edges[seam - 1];
        int middle = edges[seam];
        int end = edges[seam + 1];
        Host.copy(edges, seam + 1, edges, seam, runs-- - seam);
        start += countBefore(items[middle], true, items, start, middle - start, false);
        if (start == middle) return;
        int later = countBefore(items[middle - 1], false, items, middle, end - middle, true);
        if (later == 0) return;
        int earlier = middle - start;
        step = earlier <= later ? 1 : -1;
        output = step > 0 ? start : middle + later - 1;
        if (step > 0) merge(setAside(start, earlier), new Rest(items, middle, later, step));
        else merge(setAside(middle, later), new Rest(items, start, earlier, step));
    }

    private Rest setAside(int start, int count) { return new Rest(Lists.copy(items, start, count), 0, count, step); }

    private int compare(Object a, Object b) {
        return order == null ? ((Comparable<Object>) a).compareTo(b) : order.compare(a, b);
    }

    /** How many items of a run go before {@code key}: probes at doubling distances from one end, then bisects. */
    private int countBefore(Object key, boolean afterTies, Object[] row, int start, int count, boolean fromEnd) {
        int threshold = afterTies ? 0 : 1;
        int low = 0;
        int high = count;
        for (int distance = 0; distance < count; distance = 2 * distance + 1) {
            int probe = fromEnd ? count - 1 - distance : distance;
            boolean before = compare(key, row[start + probe]) >= threshold;
            if (before) low = probe + 1;
            else high = probe;
            if (before == fromEnd) break;
        }
        while (low < high) {
            int probe = (low + high) >>> 1;
            if (compare(key, row[start + probe]) >= threshold) low = probe + 1;
            else high = probe;
        }
        return low;
    }

    /** The first item out is known to be from {@code inPlace}, and the last from {@code aside}. */
    private void merge(Rest aside, Rest inPlace) {
        emit(inPlace, 1);
        while (aside.count > 1 && inPlace.count > 0) {
            if (compete(aside, inPlace) && gallop(aside, inPlace)) {
                winsBeforeGallop = Math.max(winsBeforeGallop, 0) + 2;
            }
        }
        winsBeforeGallop = Math.max(winsBeforeGallop, 1);
        if (aside.count == 0) throw new IllegalArgumentException("Comparison method violates its general contract!");
        emit(inPlace, inPlace.count);
        emit(aside, aside.count);
    }

    /** Takes items one by one until a run has a winning streak. False if the merge ends first. */
    private boolean compete(Rest aside, Rest inPlace) {
        Rest leader = null;
        int streak = 0;
        do {
            Object kept = aside.row[aside.at];
            Object placed = items[inPlace.at];
            Rest winner = (step > 0 ? compare(placed, kept) : compare(kept, placed)) < 0 ? inPlace : aside;
            streak = winner == leader ? streak + 1 : 1;
            leader = winner;
            emit(winner, 1);
            if (aside.count <= 1 || inPlace.count == 0) return false;
        } while (streak < winsBeforeGallop);
        return true;
    }

    /** Takes whole stretches while they are long. False if the merge ends first. */
    private boolean gallop(Rest aside, Rest inPlace) {
        Rest earlier = step > 0 ? aside : inPlace;
        Rest later = step > 0 ? inPlace : aside;
        int longest;
        do {
            longest = 0;
            for (int turn = 0; turn < 2; turn++) {
                Rest taken = turn == 0 ? earlier : later;
                Rest other = turn == 0 ? later : earlier;
                int start = step > 0 ? taken.at : taken.at - taken.count + 1;
                int before = countBefore(other.row[other.at], turn == 0, taken.row, start, taken.count, step < 0);
                int stretch = step > 0 ? before : taken.count - before;
                longest = Math.max(longest, stretch);
                emit(taken, stretch);
                if (aside.count <= 1 || inPlace.count == 0) return false;
                emit(other, 1);
                if (aside.count <= 1 || inPlace.count == 0) return false;
            }
            winsBeforeGallop--;
        } while (longest >= GALLOP_PAYS);
        return true;
    }

    private void emit(Rest run, int count) {
        if (count == 0) return;
        int back = step > 0 ? 0 : count - 1;
        Host.copy(run.row, run.at - back, items, output - back, count);
        run.at += step * count;
        run.count -= count;
        output += step * count;
    }
}

package java.util.regex;

import howwrong.Host;

/** A node with alternatives inside it. Each ends in an {@link Exit}, which hands the match back to the enclosure. */
class Enclosure extends Node {
    private Node[] alternatives = new Node[0];

    /** Adds the chain from {@code first} to {@code last}, which are {@code null} if it is empty. */
    final void add(Node first, Node last) {
        int least = 0;
        int most = 0;
        for (Node node = first; node != null; node = node.next) {
            least = (int) Math.min((long) least + node.shortest, MANY);
            most = (int) Math.min((long) most + node.longest, MANY);
        }
        shortest = alternatives.length == 0 ? least : Math.min(shortest, least);
        longest = Math.max(longest, most);
        Exit exit = new Exit(this);
        if (last != null) last.next = exit;
        alternatives = (Node[]) Host.slice(alternatives, 0, alternatives.length + 1);
        alternatives[alternatives.length - 1] = first == null ? exit : first;
    }

    final boolean enter(Matcher matcher, int at) {
        for (Node alternative : alternatives) {
            if (alternative.match(matcher, at)) return true;
        }
        return false;
    }

    @Override
    boolean match(Matcher matcher, int at) {
        return enter(matcher, at);
    }

    boolean leave(Matcher matcher, int at) {
        return next.match(matcher, at);
    }

    private static final class Exit extends Node {
        private final Enclosure owner;

        Exit(Enclosure owner) {
            this.owner = owner;
        }

        @Override
        boolean match(Matcher matcher, int at) {
            return owner.leave(matcher, at);
        }
    }

    static final class Group extends Enclosure {
        private final int number;

        Group(int number) {
            this.number = number;
        }

        @Override
        boolean match(Matcher matcher, int at) {
            int before = matcher.opened[number];
            matcher.opened[number] = at;
            boolean matched = enter(matcher, at);
            matcher.opened[number] = before;
            return matched;
        }

        @Override
        boolean leave(Matcher matcher, int at) {
            int[] spans = matcher.spans;
            int oldStart = spans[2 * number];
            int oldEnd = spans[2 * number + 1];
            spans[2 * number] = matcher.opened[number];
            spans[2 * number + 1] = at;
            if (next.match(matcher, at)) return true;
            spans[2 * number] = oldStart;
            spans[2 * number + 1] = oldEnd;
            return false;
        }
    }

    static final class Loop extends Enclosure {
        private final int number;
        private final int min;
        private final int max;
        private final boolean isGreedy;

        Loop(Node body, int number, int min, int max, boolean isGreedy) {
            this.number = number;
            this.min = min;
            this.max = max;
            this.isGreedy = isGreedy;
            add(body, body);
            shortest = times(shortest, min);
            longest = times(longest, max);
        }

        @Override
        boolean match(Matcher matcher, int at) {
            return after(0, matcher, at);
        }

        @Override
        boolean leave(Matcher matcher, int at) {
            // A round that consumed nothing is the last.
            if (at == matcher.roundStarts[number]) return next.match(matcher, at);
            return after(matcher.rounds[number], matcher, at);
        }

        private boolean after(int done, Matcher matcher, int at) {
            if (!isGreedy && done >= min && next.match(matcher, at)) return true;
            if (done < max) {
                int oldRounds = matcher.rounds[number];
                int oldStart = matcher.roundStarts[number];
                matcher.rounds[number] = done + 1;
                matcher.roundStarts[number] = at;
                boolean matched = enter(matcher, at);
                matcher.rounds[number] = oldRounds;
                matcher.roundStarts[number] = oldStart;
                if (matched) return true;
            }
            return isGreedy && done >= min && next.match(matcher, at);
        }
    }

    /** Its first match is its only one. */
    static final class Atomic extends Enclosure {
        @Override
        boolean match(Matcher matcher, int at) {
            int outer = matcher.innerEnd;
            boolean matched = enter(matcher, at);
            int end = matcher.innerEnd;
            matcher.innerEnd = outer;
            return matched && next.match(matcher, end);
        }

        @Override
        boolean leave(Matcher matcher, int at) {
            matcher.innerEnd = at;
            return true;
        }
    }

    static final class Lookaround extends Enclosure {
        private final boolean isBehind;
        private final boolean isWanted;
        private int reach;

        Lookaround(boolean isBehind, boolean isWanted) {
            this.isBehind = isBehind;
            this.isWanted = isWanted;
        }

        /** Once its alternatives are in, notes how far they go, since the lookaround itself consumes nothing. */
        void seal() {
            if (isBehind && longest >= MANY) throw Parser.unusual();
            reach = longest;
            shortest = 0;
            longest = 0;
        }

        @Override
        boolean match(Matcher matcher, int at) {
            return (isBehind ? matchesBehind(matcher, at) : matchesAhead(matcher, at)) == isWanted
                && next.match(matcher, at);
        }

        private boolean matchesAhead(Matcher matcher, int at) {
            int to = matcher.to;
            if (matcher.seesOutside) matcher.to = matcher.chars.length;
            boolean matched = enter(matcher, at);
            matcher.to = to;
            return matched;
        }

        private boolean matchesBehind(Matcher matcher, int at) {
            int outer = matcher.innerEnd;
            int earliest = Math.max(at - reach, matcher.seesOutside ? 0 : matcher.from);
            matcher.innerEnd = at;
            boolean matched = false;
            for (int start = at; start >= earliest; start--) matched = matched || enter(matcher, start);
            matcher.innerEnd = outer;
            return matched;
        }

        @Override
        boolean leave(Matcher matcher, int at) {
            return !isBehind || at == matcher.innerEnd;
        }
    }
}

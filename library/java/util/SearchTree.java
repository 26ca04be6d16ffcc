package java.util;

import java.util.function.UnaryOperator;

/**
 * A red-black tree, balanced by the rules of Cormen, Leiserson, Rivest and Stein. The JDK's trees take the same shapes,
 * which shows when a comparator is inconsistent.
 */
@SuppressWarnings("unchecked")
final class SearchTree {
    /** Null for the natural order. */
    Comparator<Object> order;
    Node root;
    int count;
    int changes;

    /** Where {@link #locate} found that its key would go. */
    private Node vacancy;
    private boolean vacantOnRight;

    static final class Node extends MapEntry<Object, Object> {
        Node left;
        Node right;
        Node up;
        boolean red;
    }

    int compare(Object a, Object b) {
        return order == null ? ((Comparable<Object>) a).compareTo(b) : order.compare(a, b);
    }

    /** The key's node, or null, which leaves {@code vacancy} set. */
    Node locate(Object key) {
        Comparator<Object> comparator = order;
        Comparable<Object> natural = null;
        if (comparator == null) {
            if (key == null) throw new NullPointerException();
            natural = (Comparable<Object>) key;
        }
        Node parent = null;
        int sign = 0;
        for (Node node = root; node != null; node = sign < 0 ? node.left : node.right) {
            sign = comparator == null ? natural.compareTo(node.key) : comparator.compare(key, node.key);
            if (sign == 0) return node;
            parent = node;
        }
        vacancy = parent;
        vacantOnRight = sign > 0;
        return null;
    }

    /** The key's node if it has one. Otherwise adds the entry, and returns null. */
    Node nodeOrAdd(Object key, Object value) {
        if (root == null) {
            compare(key, key);
            attach(null, false, key, value);
            return null;
        }
        Node node = locate(key);
        if (node == null) attach(vacancy, vacantOnRight, key, value);
        return node;
    }

    /** Stores what {@code change} makes of the key's value, which is null for a missing key. Null adds nothing. */
    Object update(Object key, UnaryOperator<Object> change, boolean removesForNull) {
        Node node = root == null ? null : locate(key);
        Node parent = root == null ? null : vacancy;
        boolean onRight = vacantOnRight;
        int seen = changes;
        Object value = change.apply(node == null ? null : node.value);
        if (changes != seen) throw new ConcurrentModificationException();
        if (node == null) {
            if (value != null && parent == null) compare(key, key);
            if (value != null) attach(parent, onRight, key, value);
        } else if (value == null && removesForNull) {
            delete(node);
        } else {
            node.value = value;
        }
        return value;
    }

    private void attach(Node parent, boolean onRight, Object key, Object value) {
        Node node = new Node();
        node.key = key;
        node.value = value;
        count++;
        changes++;
        if (parent == null) {
            root = node;
            return;
        }
        node.up = parent;
        node.red = true;
        if (onRight) parent.right = node;
        else parent.left = node;
        if (parent.red) mendDoubleRed(node);
    }

    private void mendDoubleRed(Node node) {
        for (Node parent = node.up; parent != null && parent.red; parent = node.up) {
            Node top = parent.up;
            boolean onRight = top.right == parent;
            Node uncle = onRight ? top.left : top.right;
            top.red = true;
            if (uncle == null || !uncle.red) {
                if (onRight != (parent.right == node)) {
                    lift(node);
                    parent = node;
                }
                parent.red = false;
                lift(parent);
                return;
            }
            parent.red = false;
            uncle.red = false;
            node = top;
        }
        root.red = false;
    }

    /** Rotates a node above its parent. */
    private void lift(Node node) {
        Node parent = node.up;
        Node handed;
        if (parent.left == node) {
            parent.left = handed = node.right;
            node.right = parent;
        } else {
            parent.right = handed = node.left;
            node.left = parent;
        }
        if (handed != null) handed.up = parent;
        supplant(parent, node);
        parent.up = node;
    }

    private void supplant(Node old, Node replacement) {
        Node parent = old.up;
        if (parent == null) root = replacement;
        else if (parent.left == old) parent.left = replacement;
        else parent.right = replacement;
        if (replacement != null) replacement.up = parent;
    }

    /** A node with two children stays, and takes over the entry that follows it. */
    void delete(Node node) {
        count--;
        changes++;
        if (node.left != null && node.right != null) {
            Node following = beside(node, true);
            node.key = following.key;
            node.value = following.value;
            node = following;
        }
        Node child = node.left == null ? node.right : node.left;
        if (child != null) child.red = false;
        else if (!node.red) mendShortage(node);
        supplant(node, child);
    }

    /** Makes up for the black node that paths through {@code node} are about to lose. */
    private void mendShortage(Node node) {
        while (node != root && !node.red) {
            Node parent = node.up;
            boolean onRight = parent.right == node;
            Node sibling = child(parent, !onRight);
            if (sibling.red) {
                swapColoursAndLift(sibling);
                sibling = child(parent, !onRight);
            }
            if (!isRed(sibling.left) && !isRed(sibling.right)) {
                sibling.red = true;
                node = parent;
                continue;
            }
            if (!isRed(child(sibling, !onRight))) {
                sibling = child(sibling, onRight);
                swapColoursAndLift(sibling);
            }
            child(sibling, !onRight).red = false;
            swapColoursAndLift(sibling);
            node = root;
        }
        node.red = false;
    }

    private void swapColoursAndLift(Node node) {
        boolean red = node.red;
        node.red = node.up.red;
        node.up.red = red;
        lift(node);
    }

    private static boolean isRed(Node node) { return node != null && node.red; }
    private static Node child(Node node, boolean right) { return right ? node.right : node.left; }

    /** The last node if {@code high}, otherwise the first. Null if there is none. */
    Node end(boolean high) {
        Node node = root;
        if (node == null) return null;
        for (Node further = node; further != null; further = high ? node.right : node.left) node = further;
        return node;
    }

    /** The next node upwards or downwards, or null. */
    static Node beside(Node node, boolean upwards) {
        Node below = upwards ? node.right : node.left;
        if (below != null) {
            for (; below != null; below = upwards ? node.left : node.right) node = below;
            return node;
        }
        Node parent = node.up;
        while (parent != null && node == (upwards ? parent.right : parent.left)) {
            node = parent;
            parent = node.up;
        }
        return parent;
    }

    /** The nearest node above or below {@code key}, or null. */
    Node nearest(Object key, boolean above, boolean orEqual) {
        Node best = null;
        for (Node node = root; node != null; ) {
            int sign = compare(key, node.key);
            if (sign == 0 && orEqual) return node;
            boolean qualifies = above ? sign < 0 : sign > 0;
            if (qualifies) best = node;
            node = qualifies == above ? node.left : node.right;
        }
        return best;
    }

    void clear() {
        root = null;
        count = 0;
        changes++;
    }

    /** Fills an empty tree from sorted keys, or from sorted entries, without comparing. */
    void load(Object[] sorted, boolean areEntries) {
        int fullLevels = 0;
        while ((2 << fullLevels) - 1 <= sorted.length) fullLevels++;
        root = subtree(sorted, areEntries, 0, sorted.length, fullLevels, null);
        count = sorted.length;
    }

    private Node subtree(Object[] sorted, boolean areEntries, int from, int to, int blackLevels, Node parent) {
        if (from == to) return null;
        int middle = (from + to - 1) >>> 1;
        Node node = new Node();
        node.key = areEntries ? ((Map.Entry<?, ?>) sorted[middle]).getKey() : sorted[middle];
        node.value = areEntries ? ((Map.Entry<?, ?>) sorted[middle]).getValue() : this;
        node.up = parent;
        node.red = blackLevels == 0;
        node.left = subtree(sorted, areEntries, from, middle, blackLevels - 1, node);
        node.right = subtree(sorted, areEntries, middle + 1, to, blackLevels - 1, node);
        return node;
    }
}

package java.util;

import howwrong.Host;

/** The supertype of {@code LinkedList}. Its own methods are not modelled, so nothing else can extend it. */
public abstract class AbstractSequentialList<E> extends AbstractList<E> {
    protected AbstractSequentialList() {
        if (!(this instanceof LinkedList)) throw Host.unsupported("a subclass of AbstractSequentialList");
    }
}

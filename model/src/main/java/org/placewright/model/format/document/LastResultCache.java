package org.placewright.model.format.document;

import java.lang.ref.SoftReference;
import java.util.function.Function;
import org.placewright.model.format.io.SourceFile;

/**
 * Remembers what the last text gave, while memory allows. An edit meets one text several times: to plan, under the lock, and to
 * patch it. The text that it has checked is then the first of the next edit.
 */
public final class LastResultCache<T> {
    private record Read<T>(SourceFile source, T result) {}

    private final Function<SourceFile, T> reader;
    private volatile SoftReference<Read<T>> last = new SoftReference<>(null);

    /** The reader's result must depend on nothing but the file's name and text, and never change. */
    public LastResultCache(Function<SourceFile, T> reader) {
        this.reader = reader;
    }

    public T of(SourceFile source) {
        Read<T> read = last.get();
        if (read == null || !read.source().equals(source)) {
            read = new Read<>(source, reader.apply(source));
            last = new SoftReference<>(read);
        }
        return read.result();
    }
}

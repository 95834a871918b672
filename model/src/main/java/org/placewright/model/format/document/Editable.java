package org.placewright.model.format.document;

import java.util.ArrayList;
import java.util.List;
import java.util.Objects;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/** A value of an {@link EditedText}, with its key if it has one. It remembers where it was written, and what changed. */
public final class Editable {
    enum Shape {
        SCALAR,
        LIST,
        MAPPING;

        static Shape of(SyntaxNode value) {
            return value instanceof SyntaxNode.Collection collection
                    ? (collection.isMapping() ? MAPPING : LIST)
                    : SCALAR;
        }
    }

    private final EditedText document;
    private final @Nullable Editable parent;
    private final SyntaxNode.@Nullable Entry origin;
    private final List<Editable> children = new ArrayList<>();
    private String key;
    private Shape shape = Shape.SCALAR;
    private Doc.Scalar scalar = new Doc.Scalar(Doc.Kind.NULL, "", Doc.NOWHERE);
    private @Nullable SyntaxNode written;
    private boolean isCopy;
    private boolean isTouched;
    private boolean isReplaced;

    Editable(EditedText document, @Nullable Editable parent, SyntaxNode.Entry origin) {
        this.document = document;
        this.parent = parent;
        this.origin = origin;
        key = origin.name();
        written = origin.value();
        shape = Shape.of(origin.value());
        if (origin.value() instanceof SyntaxNode.Scalar value) {
            scalar = new Doc.Scalar(value.kind(), value.text(), Doc.NOWHERE);
        }
        origin.value().entries().forEach(entry -> children.add(new Editable(document, this, entry)));
    }

    private Editable(Editable parent, String key, Doc value) {
        document = parent.document;
        this.parent = parent;
        origin = null;
        this.key = key;
        set(value);
    }

    public String key() {
        return key;
    }

    public boolean isMapping() {
        return shape == Shape.MAPPING;
    }

    public boolean isList() {
        return shape == Shape.LIST;
    }

    public boolean isScalar() {
        return shape == Shape.SCALAR;
    }

    public boolean isNull() {
        return isScalar() && scalar.kind() == Doc.Kind.NULL;
    }

    /** A scalar's text. */
    public String text() {
        return scalar.text();
    }

    /** The fields or items as they are now. */
    public List<Editable> children() {
        return List.copyOf(children);
    }

    /** A list's items; anything else but null counts as a list of one. */
    public List<Editable> items() {
        return isList() ? children() : isNull() ? List.of() : List.of(this);
    }

    public Optional<Editable> get(String name) {
        return children.stream()
                .filter(child -> isMapping() && child.key.equals(name))
                .findFirst();
    }

    /** The field or item before this one. */
    public Optional<Editable> previous() {
        List<Editable> all = Objects.requireNonNull(parent).children;
        int at = all.indexOf(this);
        return at > 0 ? Optional.of(all.get(at - 1)) : Optional.empty();
    }

    public Doc doc() {
        if (isMapping()) {
            Doc.Fields fields = Doc.mapping();
            children.forEach(child -> fields.put(child.key, child.doc()));
            return fields;
        }
        return isList() ? Doc.list(children.stream().map(Editable::doc)) : scalar;
    }

    /** Whether a comment stands on its lines or directly above them. */
    public boolean hasComment() {
        ParsedText layout = document.layout();
        return origin != null
                && !isCopy
                && !layout.comments(layout.top(origin), layout.bottom(origin)).isEmpty();
    }

    public void rename(String name) {
        if (!key.equals(name)) {
            key = name;
            touch();
        }
    }

    /** Replaces the value. The comments in the old one stay. */
    public void set(Doc value) {
        children.clear();
        if (value instanceof Doc.Scalar single) {
            shape = Shape.SCALAR;
            scalar = single;
        } else if (value instanceof Doc.Fields fields) {
            shape = Shape.MAPPING;
            fields.fields().forEach((name, field) -> children.add(new Editable(this, name, field)));
        } else {
            shape = Shape.LIST;
            value.asList().forEach(item -> children.add(new Editable(this, "", item)));
        }
        isReplaced = true;
        touch();
    }

    /** Makes the value the only field of a mapping, and returns that field. */
    public Editable wrapInMapping(String name) {
        return wrap(Doc.mapping().put(name, doc()));
    }

    /** Makes the value the only item of a list, and returns that item. */
    public Editable wrapInList() {
        return wrap(new Doc.Items(List.of(doc()), Doc.NOWHERE));
    }

    /** Adds a field, or with an empty name an item, after one of the children or else at the start. */
    public Editable insert(Optional<Editable> after, String name, Doc value) {
        Editable child = new Editable(this, name, value);
        children.add(after.map(children::lastIndexOf).orElse(-1) + 1, child);
        return child;
    }

    public Editable append(String name, Doc value) {
        Editable child = new Editable(this, name, value);
        children.add(child);
        return child;
    }

    /** Puts a copy of this item, as it was written but without its comments, directly after it. */
    public Editable copy() {
        Editable list = Objects.requireNonNull(parent);
        if (origin == null) {
            return list.insert(Optional.of(this), key, doc());
        }
        Editable copy = new Editable(document, list, origin);
        copy.isCopy = true;
        list.children.add(list.children.indexOf(this) + 1, copy);
        list.touch();
        return copy;
    }

    /** Takes the value out, and leaves its comments. */
    public void remove() {
        Editable owner = Objects.requireNonNull(parent);
        owner.children.remove(this);
        owner.touch();
    }

    /** Takes the value out, with the comments on its own lines. */
    public void delete() {
        if (origin != null && !isInCopy()) {
            document.dropComments(origin);
        }
        remove();
    }

    SyntaxNode.@Nullable Entry origin() {
        return origin;
    }

    /** The text whose style it had, before it was changed or wrapped. */
    @Nullable
    SyntaxNode written() {
        return written;
    }

    @Nullable
    Editable parent() {
        return parent;
    }

    int depth() {
        return parent == null ? 0 : parent.depth() + 1;
    }

    Shape shape() {
        return shape;
    }

    Doc.Scalar scalar() {
        return scalar;
    }

    boolean isEmpty() {
        return children.isEmpty();
    }

    /** Whether it stands in the old text, and is not new or a copy. */
    boolean isInPlace() {
        return origin != null && !isCopy;
    }

    boolean isTouched() {
        return isTouched;
    }

    boolean isReplaced() {
        return isReplaced;
    }

    /** The innermost value that this one ends with. */
    Editable last() {
        return children.isEmpty() ? this : children.get(children.size() - 1).last();
    }

    boolean isBlockScalar() {
        return isScalar() && written instanceof SyntaxNode.Scalar old && old.style() == SyntaxNode.Style.BLOCK;
    }

    private boolean isInCopy() {
        return isCopy || (parent != null && parent.isInCopy());
    }

    private Editable wrap(Doc wrapped) {
        set(wrapped);
        children.get(0).written = written;
        return children.get(0);
    }

    private void touch() {
        isTouched = true;
        if (parent != null && !parent.isTouched) {
            parent.touch();
        }
    }
}

package org.placewright.model.store;

import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.placewright.model.format.document.Doc;
import org.placewright.model.resource.Amount;
import org.placewright.model.resource.KnownAmounts;
import org.placewright.model.resource.ResourceKind;
import org.placewright.model.resource.Resources;

/** Amounts of resources as keys of a stored job. A kind whose key is missing counts as none, so older jobs read after a kind is added. */
final class ResourcesCodec {
    private ResourcesCodec() {}

    /** A request has one number and at most one type for each kind. */
    static Doc request(Resources resources) {
        Doc.Fields fields = Doc.mapping().putEach(ResourceKind.DECLARED, ResourceKind::numberKey, resources::amount);
        ResourceKind.devices().forEach(kind -> fields.putIfAny(typeKey(kind), resources.type(kind)));
        return fields;
    }

    static Resources request(Doc.Fields fields) {
        return Resources.of(ResourceKind.DECLARED.stream()
                .map(kind -> new Amount(kind, fields.text(typeKey(kind)), number(fields, kind), 0))
                .toList());
    }

    /** A chunk's total stands among the chunk's own keys. */
    static Doc.Fields withTotal(Doc.Fields chunk, Resources total) {
        return chunk.putEach(
                ResourceKind.DECLARED.stream()
                        .filter(kind -> kind.hasTypes() || total.amount(kind) > 0)
                        .toList(),
                ResourceKind::numberKey,
                total::amount);
    }

    static Resources total(Doc.Fields chunk) {
        return Resources.of(ResourceKind.DECLARED, kind -> number(chunk, kind));
    }

    /** A share lists its devices by type. */
    static Doc.Fields withHeld(Doc.Fields share, Resources held) {
        for (ResourceKind kind : ResourceKind.DECLARED) {
            share.putIfAny(kind.numberKey(), kind.hasTypes() ? byType(held, kind) : Doc.of(held.amount(kind)));
        }
        return withGres(share, held);
    }

    private static Doc.Fields withGres(Doc.Fields fields, Resources held) {
        return fields.putIfAny(
                "gres",
                Doc.list(held.amounts().stream()
                        .filter(amount -> amount.kind().isGres())
                        .map(amount -> Doc.mapping()
                                .put("name", amount.kind().noun())
                                .put("type", amount.type())
                                .put("count", amount.count()))));
    }

    static Resources held(Doc.Fields share) {
        Stream<Amount> gres = JobCodec.each(share, "gres")
                .map(one -> new Amount(
                        ResourceKind.ofGres(one.text("name")), one.text("type"), JobCodec.number(one, "count"), 0));
        return Resources.of(Stream.concat(
                        gres,
                        ResourceKind.DECLARED.stream()
                                .flatMap(kind -> kind.hasTypes()
                                        ? JobCodec.each(share, kind.numberKey())
                                                .map(devices -> new Amount(
                                                        kind,
                                                        devices.text("type"),
                                                        JobCodec.number(devices, "count"),
                                                        0))
                                        : Stream.of(new Amount(kind, "", number(share, kind), 0))))
                .toList());
    }

    /** Only the known kinds have a key. */
    static Doc known(KnownAmounts amounts) {
        Doc.Fields fields = Doc.mapping();
        for (ResourceKind kind : ResourceKind.DECLARED) {
            if (amounts.knows(kind)) {
                fields.put(
                        kind.numberKey(),
                        kind.hasTypes()
                                ? byType(amounts.resources(), kind)
                                : Doc.of(amounts.resources().amount(kind)));
            }
        }
        return withGres(fields, amounts.resources());
    }

    static KnownAmounts known(Doc.Fields fields) {
        return new KnownAmounts(
                held(fields),
                ResourceKind.DECLARED.stream()
                        .filter(kind -> fields.get(kind.numberKey()).isPresent())
                        .collect(Collectors.toSet()));
    }

    private static Doc byType(Resources resources, ResourceKind kind) {
        return Doc.list(resources.amounts(kind).stream()
                .map(devices -> Doc.mapping().put("type", devices.type()).put("count", devices.count())));
    }

    private static String typeKey(ResourceKind kind) {
        return kind.keyPrefix() + "Type";
    }

    private static long number(Doc.Fields fields, ResourceKind kind) {
        return JobCodec.optional(fields, kind.numberKey()).orElse(0);
    }
}

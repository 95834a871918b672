package org.placewright.model.format.slurm;

import static org.placewright.model.resource.ResourceKind.GPUS;

import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.stream.Stream;
import org.placewright.model.resource.Amount;
import org.placewright.model.text.Words;

/** One item of a node's {@code Gres=} list, and the GPUs that it stands for if it does. */
record Gres(String text, Optional<Amount> gpu) {
    static List<Gres> parseList(String list) {
        return Stream.of(list.replaceAll("\\([^)]*\\)", "").split(",", -1))
                .map(String::strip)
                .filter(item -> !item.isEmpty())
                .map(Gres::parse)
                .toList();
    }

    /** The form is {@code name[:type][:no_consume][:count]}. GPUs that jobs do not use up are not modelled. */
    private static Gres parse(String item) {
        List<String> parts = new ArrayList<>(List.of(item.split(":", -1)));
        if (!parts.remove(0).equalsIgnoreCase("gpu") || parts.contains("no_consume")) {
            return new Gres(item, Optional.empty());
        }
        boolean counted = parts.size() > 1 || (parts.size() == 1 && parts.get(0).matches("-?[0-9]*"));
        int count = counted ? Words.integer(parts.remove(parts.size() - 1), 0, GPUS.mostCount()) : 1;
        return new Gres(
                item, count == 0 ? Optional.empty() : Optional.of(GPUS.devices(String.join(":", parts), count, 0)));
    }

    String name() {
        return text.split(":", -1)[0];
    }
}

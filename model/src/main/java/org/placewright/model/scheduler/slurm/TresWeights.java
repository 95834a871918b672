package org.placewright.model.scheduler.slurm;

import java.util.Locale;
import java.util.Map;
import java.util.TreeMap;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.placewright.model.text.Words;

/** A weight for each of some trackable resources, by its name in lower case. That of memory is for each MiB. */
public record TresWeights(Map<String, Double> weights) {
    private static final Pattern ITEM = Pattern.compile("([^=]+)=(-?\\d*\\.?\\d+)([kmgtp]?)");

    /** As {@code CPU=1.0,Mem=0.25G,GRES/gpu=2}. */
    public static TresWeights parse(String text) {
        Map<String, Double> weights = new TreeMap<>();
        for (String item : Words.list(text.toLowerCase(Locale.ROOT))) {
            Matcher parts = ITEM.matcher(item);
            if (parts.matches()) {
                int powers = parts.group(3).isEmpty()
                        ? 0
                        : "kmgtp".indexOf(parts.group(3)) + (parts.group(1).equals("mem") ? -1 : 1);
                weights.put(parts.group(1), Double.parseDouble(parts.group(2)) / Math.pow(1024, powers));
            }
        }
        return new TresWeights(weights);
    }

    /** Without weights a job is billed its CPUs. With {@code largestOnly}, of what lies on nodes only the largest part counts. */
    double bill(Map<String, Long> amounts, boolean largestOnly) {
        if (weights.isEmpty()) {
            return amounts.getOrDefault("cpu", 0L);
        }
        double sum = 0;
        double largest = 0;
        for (Map.Entry<String, Double> weight : weights.entrySet()) {
            double part = weight.getValue() * amounts.getOrDefault(weight.getKey(), 0L);
            if (largestOnly && !weight.getKey().startsWith("license/")) {
                largest = Math.max(largest, part);
            } else {
                sum += part;
            }
        }
        return sum + largest;
    }
}

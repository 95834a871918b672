package org.placewright.model.format.slurm;

import static org.placewright.model.resource.ResourceKind.GPUS;

import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.StringJoiner;
import java.util.function.Predicate;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.placewright.model.format.exchange.ExportNotes;
import org.placewright.model.format.exchange.LegalNames;
import org.placewright.model.resource.Amount;
import org.placewright.model.text.HostList;

/**
 * The lines of gres.conf for GPUs that the imported lines do not describe as they stand. The devices that those lines name are
 * used first, with their cores and flags; only for the rest are the devices guessed.
 */
final class GpuDevices {
    private static final Pattern NVIDIA_FILE = Pattern.compile("/dev/nvidia(\\d{1,4})");

    /** What the type's name, or the imported lines, tell of how Slurm can find a GPU. */
    private enum Vendor {
        NVIDIA_SLICE("(.*[_-])?(\\dc\\.)?\\dg\\.\\d+gb.*", "nvml"),
        NAMED_NVIDIA(".*(nvidia|tesla|quadro|[rg]tx|(?<![a-z])[ahvp][12]00).*", ""),
        AMD(".*(amd|radeon|instinct|firepro|gfx\\d|vega|(?<![a-z])(mi|rx|wx?)[_-]?\\d\\d).*", "rsmi"),
        OTHER(".*(gaudi|habana|ascend|biren|mthreads|hygon|(?<![a-z])(tpu|npu|dcu|mlu|ipu)).*", ""),
        INTEL(".*(intel|pvc|ponte|(?<![a-z])(max|flex)[_-]?\\d{3}|(?<![a-z])(arc|xe|xpu)(?![a-z])).*", "oneapi"),
        UNKNOWN(".*", "");

        private final String types;
        private final String detector;

        Vendor(String types, String detector) {
            this.types = types;
            this.detector = detector;
        }

        static Vendor of(Amount gpu) {
            return Stream.of(values())
                    .filter(vendor -> gpu.type().toLowerCase(Locale.ROOT).matches(vendor.types))
                    .findFirst()
                    .orElse(UNKNOWN);
        }
    }

    private record Device(ConfLine line, String file) {}

    private final List<Device> unused = new ArrayList<>();
    private final LegalNames typeNames;
    private final ExportNotes notes;
    private final boolean otherFiles;
    private int nextNvidia;

    GpuDevices(List<ConfLine> imported, LegalNames typeNames, ExportNotes notes) {
        this.typeNames = typeNames;
        this.notes = notes;
        imported.forEach(line -> line.get("File", HostList::expand)
                .orElse(List.of())
                .forEach(file -> unused.add(new Device(line, file))));
        otherFiles = imported.stream()
                .flatMap(line -> line.get("File").or(() -> line.get("MultipleFiles")).stream())
                .anyMatch(files -> !files.startsWith("/dev/nvidia"));
        nextNvidia = unused.stream()
                .map(device -> NVIDIA_FILE.matcher(device.file()))
                .filter(Matcher::matches)
                .mapToInt(file -> Integer.parseInt(file.group(1)) + 1)
                .max()
                .orElse(0);
    }

    List<String> lines(List<Amount> gpus) {
        // Detection finds all of a node's GPUs, so one kind that needs it decides for the node.
        Optional<Vendor> special = gpus.stream()
                .map(Vendor::of)
                .filter(vendor -> vendor != Vendor.NAMED_NVIDIA && vendor != Vendor.UNKNOWN)
                .findFirst();
        if (special.isPresent() && !otherFiles) {
            return undescribed(special.get(), gpus);
        }
        Map<Amount, List<Device>> chosen = new LinkedHashMap<>();
        gpus.forEach(gpu -> chosen.put(
                gpu,
                take(
                        gpu.count(),
                        device -> device.line()
                                .get("Type")
                                .filter(gpu.type()::equalsIgnoreCase)
                                .isPresent())));
        List<String> lines = new ArrayList<>();
        chosen.forEach((gpu, devices) -> {
            devices.addAll(take(gpu.count() - devices.size(), device -> true));
            devices.stream()
                    .collect(Collectors.groupingBy(
                            Device::line, LinkedHashMap::new, Collectors.mapping(Device::file, Collectors.toList())))
                    .forEach((line, files) ->
                            lines.add(line(gpu, files, line.except(Set.of("name", "type", "file", "count", "links")))));
            int missing = Math.toIntExact(gpu.count()) - devices.size();
            if (missing > 0 && otherFiles) {
                lines.addAll(undescribed(Vendor.OTHER, List.of(gpu)));
            } else if (missing > 0) {
                lines.add(line(
                        gpu,
                        IntStream.range(nextNvidia, nextNvidia + missing)
                                .mapToObj(n -> "/dev/nvidia" + n)
                                .toList(),
                        Map.of()));
                nextNvidia += missing;
                notes.add("gres.conf assumes that the GPUs are /dev/nvidia0 and up; check that on the nodes");
            }
        });
        return lines;
    }

    private List<String> undescribed(Vendor vendor, List<Amount> gpus) {
        if (vendor.detector.isEmpty()) {
            gpus.forEach(gpu -> notes.add(
                    "the device files of these GPUs are not known; add them to gres.conf", GPUS.format(List.of(gpu))));
            return List.of();
        }
        notes.add("gres.conf has slurmd find some GPUs itself, for which Slurm must be built with", vendor.detector);
        return List.of("AutoDetect=" + vendor.detector);
    }

    private List<Device> take(long most, Predicate<Device> suitable) {
        List<Device> taken =
                new ArrayList<>(unused.stream().filter(suitable).limit(most).toList());
        taken.forEach(unused::remove);
        return taken;
    }

    private String line(Amount gpu, List<String> files, Map<String, String> others) {
        StringJoiner line = new StringJoiner(" ").add("Name=gpu");
        if (!gpu.type().isEmpty()) {
            line.add("Type=" + typeNames.of(gpu.type()));
        }
        line.add(ConfLine.setting("File", HostList.foldInOrder(files)));
        others.forEach((key, value) -> line.add(ConfLine.setting(key, value)));
        return line.toString();
    }
}

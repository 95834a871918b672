package org.placewright.model.format.scan;

import java.util.Comparator;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.placewright.model.format.exchange.FabricMerge;
import org.placewright.model.format.exchange.FieldKey;
import org.placewright.model.format.exchange.FileScope;
import org.placewright.model.format.exchange.FormatFamily;
import org.placewright.model.format.exchange.FormatReader;
import org.placewright.model.format.exchange.ImportBuilder;
import org.placewright.model.format.exchange.ImportManifest;
import org.placewright.model.format.exchange.PartialCluster;
import org.placewright.model.format.io.SourceFile;
import org.placewright.model.text.Words;

/** Reads scans of the cabling, and a node-name map that goes with them. Devices are matched by GUID across the files. */
public final class FabricScanReader implements FormatReader {
    private static final Pattern MAP_LINE = Pattern.compile("0[xX](\\p{XDigit}{1,16})\\s+\"([^\"]*)\"\\s*(?:#.*)?");
    private static final Pattern NAME_MAP =
            Pattern.compile("(?m)^[ \\t]*0[xX]\\p{XDigit}{1,16}[ \\t]+\"[^\"\\n]*\"[ \\t]*(?:#.*)?$");

    @Override
    public FormatFamily family() {
        return FormatFamily.FABRIC_SCAN;
    }

    @Override
    public Optional<String> recognise(SourceFile file) {
        if (IbNetDiscover.isOne(file)) {
            return Optional.of("ibnetdiscover output or ibsim network");
        }
        if (IbLinkInfo.isOne(file)) {
            return Optional.of("iblinkinfo output");
        }
        return OmniPathLinks.isOne(file) || OmniPathExtract.isOne(file) || OmniPathXml.isOne(file)
                ? Optional.of("Omni-Path link list")
                : Optional.of("node-name map").filter(kind -> file.shows(NAME_MAP));
    }

    @Override
    public List<PartialCluster> read(List<SourceFile> files, ImportBuilder builder) {
        Discovery discovery = new Discovery(builder);
        // ibnetdiscover goes first: it knows the most of each device, and the first report of a port wins.
        // opaextractlink goes last, since it knows the least.
        for (SourceFile file : files.stream()
                .sorted(Comparator.comparing((SourceFile file) -> !IbNetDiscover.isOne(file))
                        .thenComparing(OmniPathExtract::isOne))
                .toList()) {
            discovery.startScan();
            if (IbNetDiscover.isOne(file)) {
                new IbNetDiscover(file, discovery, builder).read();
            } else if (IbLinkInfo.isOne(file)) {
                new IbLinkInfo(file, discovery, builder).read();
            } else if (OmniPathExtract.isOne(file)) {
                new OmniPathExtract(file, discovery, builder).read();
            } else if (OmniPathLinks.isOne(file)) {
                new OmniPathLinks(file, discovery, builder).read();
            } else if (OmniPathXml.isOne(file)) {
                new OmniPathXml(file, discovery).read();
            } else {
                readNames(file, discovery);
                builder.manifest()
                        .addScope(
                                file.path().toString(),
                                FileScope.ofCluster(Set.of(FieldKey.Plain.SWITCH_NAMES), Set.of()));
            }
        }
        discovery.addToImport(SourceFile.names(files));
        return builder.finish(family(), files).stream()
                .map(FabricScanReader::withFabrics)
                .toList();
    }

    /** A scan covers one connected fabric whatever its file is called, so each fabric stands for a file. */
    private static PartialCluster withFabrics(PartialCluster part) {
        Stream<ImportManifest.Entry> fabrics = FabricMerge.connectedParts(
                        part.cluster().wiring())
                .stream()
                .map(fabric -> new ImportManifest.Entry(
                        "(the fabric of " + fabric.names().get(0).replace('/', ' ') + ")",
                        "",
                        "",
                        false,
                        FileScope.ofFabric(fabric)));
        return part.with(new ImportManifest(
                Stream.concat(part.manifest().files().stream(), fabrics).toList(),
                part.manifest().complete()));
    }

    private static void readNames(SourceFile file, Discovery discovery) {
        List<String> lines = file.lines();
        for (int number = 1; number <= lines.size(); number++) {
            String line = lines.get(number - 1).strip();
            Matcher entry = MAP_LINE.matcher(line);
            if (entry.matches()) {
                discovery.name(entry.group(1), entry.group(2).strip());
            } else if (!line.isEmpty() && !line.startsWith("#")) {
                throw file.place(number).error("expected a GUID and a name in quotes, not " + Words.quote(line));
            }
        }
    }
}

package org.placewright.views.overview;

import java.util.stream.DoubleStream;
import java.util.stream.Stream;
import javafx.scene.layout.Region;
import org.placewright.views.common.Controls;

/** A bar whose parts have shares of its length. Each part has a style class. */
final class ShareBar extends Region {
    private double[] shares = new double[0];

    ShareBar(String... styles) {
        getStyleClass().add("share-bar");
        Stream.of(styles).forEach(style -> getChildren().add(Controls.styled(new Region(), "swatch", style)));
        setMinWidth(30);
        setPrefWidth(60);
        setMaxHeight(USE_PREF_SIZE);
    }

    void show(double... values) {
        shares = values.clone();
        requestLayout();
    }

    /** However small a part is, it can be seen. */
    @Override
    protected void layoutChildren() {
        double[] widths = DoubleStream.of(shares)
                .map(share -> share > 0 ? Math.max(2, share * getWidth()) : 0)
                .toArray();
        double scale =
                Math.min(1, getWidth() / Math.max(1, DoubleStream.of(widths).sum()));
        double x = 0;
        for (int at = 0; at < widths.length; at++) {
            double end = x + widths[at] * scale;
            getChildren()
                    .get(at)
                    .resizeRelocate(snapPositionX(x), 0, snapPositionX(end) - snapPositionX(x), getHeight());
            x = end;
        }
    }
}

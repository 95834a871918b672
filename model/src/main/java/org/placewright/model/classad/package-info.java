/** ClassAds, the language in which HTCondor's jobs and slots describe themselves and each other. */
@NullMarked
package org.placewright.model.classad;

import org.jspecify.annotations.NullMarked;

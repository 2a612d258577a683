// What the alpha of a shaded sample means. From 0 to 1, it is how much of the sample the surface covers.

// Added to the alpha of a colour that is shown as it is, with no exposure or encoding, such as a wireframe's.
const float ndotl_display_referred = 2.0;

// The alpha of a sample that is NaN or infinite. An eight-bit target loses such a colour, but keeps this as 0.
const float ndotl_not_finite = -1.0;

// The alpha of a sample whose loops the driver has ended early. It stays far below that in any sum of samples.
const float ndotl_cut_off = -1e9;

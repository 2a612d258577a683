// The background, for a see-through pass to blend with. The exposure is applied to it later, and must not change it.
uniform vec4 ndotl_background;
uniform float ndotl_exposure;

layout(location = 0) out vec4 ndotl_output;

void main() {
    ndotl_output = vec4(ndotl_background.rgb / ndotl_exposure, 1.0);
}

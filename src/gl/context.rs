//! Makes an OpenGL 3.3 core context, for a window or with no display at all.

use std::any::Any;
use std::cell::Cell;
use std::ffi::{CStr, c_void};
use std::num::NonZeroU32;
use std::panic::{self, AssertUnwindSafe};
use std::rc::Rc;
use std::sync::Arc;

use anyhow::{Context as _, Result, anyhow, ensure};
use glow::HasContext;
use glutin::config::{Config, ConfigTemplateBuilder};
use glutin::context::{
    ContextApi, ContextAttributesBuilder, GlProfile, NotCurrentContext, PossiblyCurrentContext, Robustness, Version,
};
use glutin::display::GetGlDisplay;
use glutin::prelude::*;
use glutin::surface::{Surface, SwapInterval, WindowSurface};
use glutin_winit::{DisplayBuilder, GlWindow};
use winit::event_loop::ActiveEventLoop;
use winit::raw_window_handle::HasWindowHandle;
use winit::window::{Window, WindowAttributes};

use super::{Context, Gl};
use crate::diagnostic::Diagnostic;

/// A window with its context. The surface is dropped before the window that it draws to.
pub struct Screen {
    surface: Surface<WindowSurface>,
    pub gl: Gl,
    pub window: Rc<Window>,
}

/// The context that the driver can reset is tried first: it survives a shader that never ends.
fn create(config: &Config, window: Option<&Window>) -> Result<NotCurrentContext> {
    let handle = window.map(Window::window_handle).transpose()?.map(|handle| handle.as_raw());
    let attempt = |robustness| {
        let attributes = ContextAttributesBuilder::new()
            .with_context_api(ContextApi::OpenGl(Some(Version::new(3, 3))))
            .with_profile(GlProfile::Core)
            .with_robustness(robustness);
        // SAFETY: the window, if any, outlives the context: `Context` keeps it.
        unsafe { config.display().create_context(config, &attributes.build(handle)) }
    };
    let robust = window.and_then(|_| attempt(Robustness::RobustLoseContextOnReset).ok());
    Ok(robust.map_or_else(|| attempt(Robustness::NotRobust), Ok)?)
}

/// Loads the functions of the current context, and checks its version.
///
/// # Safety
/// A context is current, and `address` gives its functions.
unsafe fn load(address: impl Fn(&CStr) -> *const c_void) -> Result<glow::Context> {
    // Below GL 4.5, glow 0.17 reads queries through these functions of GL ES, which macOS lacks.
    let core = |name: &CStr| match name.to_bytes() {
        b"glGetQueryObjectuivEXT" => address(c"glGetQueryObjectuiv"),
        b"glGetQueryObjectui64vEXT" => address(c"glGetQueryObjectui64v"),
        _ => address(name),
    };
    // SAFETY: as the caller promises. The two core functions have the signatures of those that they stand for.
    let api = unsafe { glow::Context::from_loader_function_cstr(core) };
    // Without a vendor's driver, Windows gives GL 1.1 whatever was asked for.
    let glow::Version { major, minor, .. } = *api.version();
    ensure!((major, minor) >= (3, 3), "the driver has only OpenGL {major}.{minor}");
    Ok(api)
}

fn no_opengl(cause: anyhow::Error) -> anyhow::Error {
    let help = match std::env::consts::OS {
        "windows" => "install your GPU's driver, or put Mesa's opengl32.dll beside ndotl.exe",
        "macos" => "OpenGL needs a desktop session",
        _ => "install your GPU's driver, or Mesa; on Debian and Ubuntu, the packages libegl1 and libgl1-mesa-dri",
    };
    Diagnostic::error(format!("cannot start OpenGL 3.3: {cause:#}")).help(help).into()
}

impl Gl {
    fn new(handle: PossiblyCurrentContext, keep: Box<dyn Any>) -> Result<Self> {
        let display = handle.display();
        // SAFETY: the caller has just made `handle` current, and the functions come from its display.
        // glGetGraphicsResetStatusARB has the transmuted signature, and exists where its extension is listed.
        unsafe {
            let api = load(|name| display.get_proc_address(name))?;
            let name = api.get_parameter_string(glow::RENDERER);
            let reset_status = (api.supported_extensions().contains("GL_ARB_robustness"))
                .then(|| display.get_proc_address(c"glGetGraphicsResetStatusARB"))
                .and_then(|address| {
                    std::mem::transmute::<*const c_void, Option<unsafe extern "system" fn() -> u32>>(address)
                });
            // A core context draws nothing without a vertex array. This one goes with the context.
            api.bind_vertex_array(api.create_vertex_array().ok());
            let compiles_in_parallel = ["GL_KHR_parallel_shader_compile", "GL_ARB_parallel_shader_compile"]
                .iter()
                .any(|name| api.supported_extensions().contains(*name));
            Ok(Self(Rc::new(Context {
                compiles_in_parallel,
                has_compiler_threads: Cell::new(None),
                is_software: ["llvmpipe", "softpipe", "Software", "SwiftShader", "Basic Render"]
                    .iter()
                    .any(|word| name.contains(word)),
                name,
                longest_side: api
                    .get_parameter_i32(glow::MAX_TEXTURE_SIZE)
                    .min(api.get_parameter_i32(glow::MAX_RENDERBUFFER_SIZE)),
                most_samples: api.get_parameter_i32(glow::MAX_SAMPLES) as u32,
                vertex_array: api.get_parameter_vertex_array(glow::VERTEX_ARRAY_BINDING),
                api: Arc::new(api),
                objects: Cell::new(0),
                unpaced: Cell::new(0),
                last_batch: Cell::new(None),
                reset_status,
                handle,
                _keep: keep,
            })))
        }
    }

    /// A context with no display, on a hardware device if there is one.
    #[cfg(not(any(windows, target_os = "macos")))]
    pub fn headless() -> Result<Self> {
        use glutin::api::egl::{device::Device, display::Display};
        use glutin::config::{Api, ConfigSurfaceTypes};

        let open = |device: &Device| -> Result<Self> {
            let template =
                ConfigTemplateBuilder::new().with_surface_type(ConfigSurfaceTypes::empty()).with_api(Api::OPENGL);
            // SAFETY: neither call is given a native handle.
            let config = unsafe { Display::with_device(device, None)?.find_configs(template.build())?.next() };
            let NotCurrentContext::Egl(context) = create(&Config::Egl(config.context("no configuration")?), None)?
            else {
                unreachable!("an EGL configuration makes an EGL context");
            };
            Self::new(PossiblyCurrentContext::Egl(context.make_current_surfaceless()?), Box::new(()))
        };
        let attempt = || {
            let mut devices: Vec<_> = Device::query_devices()?.collect();
            devices.sort_by_key(|device| device.extensions().contains("EGL_MESA_device_software"));
            let mut attempts = devices.iter().map(open);
            let first = attempts.next().context("EGL has no device")?;
            first.or_else(|error| attempts.find_map(Result::ok).ok_or(error))
        };
        attempt().map_err(no_opengl)
    }

    /// These systems have no context without a window, so it gets a hidden one.
    #[cfg(any(windows, target_os = "macos"))]
    pub fn headless() -> Result<Self> {
        let attempt = || {
            let events = winit::event_loop::EventLoop::new()?;
            let builder =
                DisplayBuilder::new().with_window_attributes(Some(Window::default_attributes().with_visible(false)));
            let (window, config) = build(|| builder.build(&events, ConfigTemplateBuilder::new(), plainest))?;
            let (handle, surface) = attach(&window, &config)?;
            Self::new(handle, Box::new((surface, window, events)))
        };
        attempt().map_err(no_opengl)
    }
}

/// The picture is drawn off screen, so the window needs no samples or alpha.
fn plainest(configs: Box<dyn Iterator<Item = Config> + '_>) -> Config {
    let extras = |config: &Config| {
        let is_deep =
            !matches!(config.color_buffer_type(), Some(glutin::config::ColorBufferType::Rgb { r_size: 8, .. }));
        let is_see_through = config.supports_transparency() == Some(true);
        (
            !config.hardware_accelerated(),
            is_deep,
            config.num_samples(),
            is_see_through,
            config.alpha_size(),
            config.depth_size(),
        )
    };
    configs.min_by_key(extras).unwrap_or_else(|| panic::resume_unwind(Box::new(NoConfig)))
}

/// glutin's picker cannot fail, yet WGL may give it an empty list. It then unwinds with this, which prints nothing.
struct NoConfig;

/// Runs a [`DisplayBuilder`] whose picker is [`plainest`].
fn build(
    builder: impl FnOnce() -> Result<(Option<Window>, Config), Box<dyn std::error::Error>>,
) -> Result<(Window, Config)> {
    match panic::catch_unwind(AssertUnwindSafe(builder)) {
        Ok(Ok((window, config))) => Ok((window.context("there is no window")?, config)),
        Ok(Err(error)) => Err(anyhow!("{error}")),
        Err(cause) if cause.is::<NoConfig>() => Err(anyhow!("the driver has no pixel format")),
        Err(cause) => panic::resume_unwind(cause),
    }
}

fn attach(window: &Window, config: &Config) -> Result<(PossiblyCurrentContext, Surface<WindowSurface>)> {
    // SAFETY: the callers keep the window for as long as the surface.
    let surface = unsafe {
        config.display().create_window_surface(config, &window.build_surface_attributes(Default::default())?)?
    };
    Ok((create(config, Some(window))?.make_current(&surface)?, surface))
}

impl Screen {
    /// `depth` is in bits. Only a program that draws straight to the window needs any.
    pub fn open(events: &ActiveEventLoop, attributes: WindowAttributes, depth: u8) -> Result<Self> {
        let template = ConfigTemplateBuilder::new().with_alpha_size(0).with_depth_size(depth).with_stencil_size(0);
        let builder = DisplayBuilder::new().with_window_attributes(Some(attributes));
        let (window, config) = build(|| builder.build(events, template, plainest)).map_err(no_opengl)?;
        let window = Rc::new(window);
        let (handle, surface) = attach(&window, &config).map_err(no_opengl)?;
        // A swap that waits for the display would block while a Wayland window is hidden, and delay each save.
        let _ = surface.set_swap_interval(&handle, SwapInterval::DontWait);
        Ok(Self { gl: Gl::new(handle, Box::new(window.clone())).map_err(no_opengl)?, surface, window })
    }

    pub fn resize(&self, width: u32, height: u32) {
        if let Some((width, height)) = NonZeroU32::new(width).zip(NonZeroU32::new(height)) {
            self.surface.resize(&self.gl.handle, width, height);
        }
    }

    pub fn present(&self) -> Result<()> {
        self.window.pre_present_notify();
        self.surface.swap_buffers(&self.gl.handle).context("cannot show the frame")
    }
}

/// Other systems' drivers, made from this one's by hiding functions.
#[cfg(all(test, target_os = "linux"))]
mod tests {
    use super::*;

    #[test]
    fn a_timer_query_needs_nothing_that_macos_lacks() {
        let gl = Gl::headless().unwrap();
        let address = |name: &CStr| match name.to_str().unwrap() {
            lacking if lacking.ends_with("EXT") || lacking.starts_with("glGetQueryBuffer") => std::ptr::null(),
            _ => gl.handle.display().get_proc_address(name),
        };
        // SAFETY: the context is current.
        unsafe {
            let api = load(address).unwrap();
            let query = api.create_query().unwrap();
            api.begin_query(glow::TIME_ELAPSED, query);
            api.end_query(glow::TIME_ELAPSED);
            api.get_query_parameter_u64(query, glow::QUERY_RESULT);
            assert_eq!(api.get_query_parameter_u32(query, glow::QUERY_RESULT_AVAILABLE), 1);
        }
    }

    #[test]
    fn the_opengl_of_windows_without_a_driver_is_an_error() {
        extern "system" fn get_string(_: u32) -> *const std::ffi::c_char {
            c"1.1.0".as_ptr()
        }
        let address = |name: &CStr| if name == c"glGetString" { get_string as *const c_void } else { std::ptr::null() };
        // SAFETY: the one function that is given needs no context.
        let error = unsafe { load(address) }.unwrap_err();
        assert_eq!(error.to_string(), "the driver has only OpenGL 1.1");
    }

    #[test]
    fn an_empty_list_of_configurations_is_an_error() {
        let error = build(|| Ok((None, plainest(Box::new(std::iter::empty()))))).unwrap_err();
        assert_eq!(error.to_string(), "the driver has no pixel format");
    }
}

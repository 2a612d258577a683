//! The least that a viewer can do on a save: read, compile, link, draw straight to the window, and swap.

use std::path::Path;
use std::rc::Rc;

use glam::IVec2;
use ndotl::gl::{Buffer, Program, Screen, Shader, Target, VertexInput};
use ndotl::mesh::{Mesh, Progress};
use ndotl::scene::layout::Rect;
use ndotl::scene::{Settings, keys};
use ndotl::shader::{RasterState, Stage};
use notify::{EventKindMask, RecommendedWatcher, RecursiveMode, Watcher};
use winit::application::ApplicationHandler;
use winit::event::WindowEvent;
use winit::event_loop::{ActiveEventLoop, EventLoop};
use winit::window::{Window, WindowId};

const SIZE: IVec2 = IVec2::new(1280, 720);

struct Bare<'a> {
    shader: &'a Path,
    mesh: Mesh,
    gpu: Option<([Buffer; 3], Rc<Shader>, Screen)>,
}

pub fn run(shader: &Path, mesh: &Path) {
    let events = EventLoop::with_user_event().build().unwrap();
    let proxy = events.create_proxy();
    let config = notify::Config::default().with_event_kinds(EventKindMask::ACCESS_CLOSE);
    let mut watcher = RecommendedWatcher::new(move |_| _ = proxy.send_event(()), config).unwrap();
    watcher.watch(shader, RecursiveMode::NonRecursive).unwrap();
    let mut settings = Settings::default();
    settings.set_path(keys::MESH_SOURCE, mesh);
    events
        .run_app(&mut Bare {
            shader,
            mesh: Mesh::load(&settings.mesh(), &Progress::default(), &mut Vec::new()).unwrap(),
            gpu: None,
        })
        .unwrap();
}

impl ApplicationHandler for Bare<'_> {
    fn resumed(&mut self, events: &ActiveEventLoop) {
        let attributes = Window::default_attributes().with_inner_size(winit::dpi::PhysicalSize::new(SIZE.x, SIZE.y));
        let screen = Screen::open(events, attributes, 24).unwrap();
        let (gl, mesh) = (&screen.gl, &self.mesh);
        let buffers =
            [Buffer::new(gl, &mesh.positions), Buffer::new(gl, &mesh.normals), Buffer::new(gl, &mesh.indices)]
                .map(Result::unwrap);
        self.gpu = Some((buffers, Rc::new(Shader::new(gl, Stage::Vertex, include_str!("bare.vert")).unwrap()), screen));
    }

    fn user_event(&mut self, _: &ActiveEventLoop, (): ()) {
        let Some(([positions, normals, indices], vertex, screen)) = &self.gpu else { return };
        let text =
            std::fs::read_to_string(self.shader).unwrap().replace("varying", "in").replace("gl_FragColor", "color");
        let fragment =
            Shader::new(&screen.gl, Stage::Fragment, &format!("#version 330 core\nout vec4 color;\n{text}")).unwrap();
        let program = Program::new(&screen.gl, vec![vertex.clone(), Rc::new(fragment)]).unwrap();
        Target::window(&screen.gl, SIZE).clear(Rect::of(SIZE), [0.0; 4]);
        program.bind();
        indices.bind_indices(&[(0, VertexInput::Buffer(positions)), (1, VertexInput::Buffer(normals))]);
        screen.gl.set_raster_state(RasterState::SOLID);
        indices.draw(0..self.mesh.indices.len() as u32);
        screen.present().unwrap();
    }

    fn window_event(&mut self, events: &ActiveEventLoop, _: WindowId, event: WindowEvent) {
        if event == WindowEvent::RedrawRequested {
            self.user_event(events, ());
        }
    }
}

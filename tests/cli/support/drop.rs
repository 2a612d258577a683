//! Drops a file on the window as a file manager does, by the XDND protocol.

use std::path::Path;

use x11rb::connection::Connection;
use x11rb::protocol::Event;
use x11rb::protocol::xproto::{self, ClientMessageEvent, ConnectionExt, EventMask, GrabMode, PropMode, WindowClass};
use x11rb::wrapper::ConnectionExt as _;
use x11rb::{CURRENT_TIME, NONE};

use super::screen::Screen;
use super::wait_for;

/// The pointer is held meanwhile, so the window sees no move until the file has been dropped.
pub fn drop_file(screen: &Screen, path: &Path, [x, y]: [u32; 2]) {
    let target: u32 = screen.act("search --name ^ndotl$").trim().parse().unwrap();
    let (server, _) = x11rb::connect(Some(&screen.display)).unwrap();
    let (root, source) = (server.setup().roots[0].root, server.generate_id().unwrap());
    let atom = |name: &str| server.intern_atom(false, name.as_bytes()).unwrap().reply().unwrap().atom;
    let send = |name: &str, data: [u32; 5]| {
        let message = ClientMessageEvent::new(32, target, atom(name), data);
        server.send_event(false, target, EventMask::NO_EVENT, message).unwrap().check().unwrap();
    };
    server.create_window(0, source, root, 0, 0, 1, 1, 0, WindowClass::INPUT_ONLY, 0, &Default::default()).unwrap();
    server.set_selection_owner(source, atom("XdndSelection"), CURRENT_TIME).unwrap();
    let mode = GrabMode::ASYNC;
    server
        .grab_pointer(false, root, EventMask::NO_EVENT, mode, mode, NONE, NONE, CURRENT_TIME)
        .unwrap()
        .reply()
        .unwrap();
    screen.act(&format!("mousemove {x} {y}"));

    send("XdndEnter", [source, 5 << 24, atom("text/uri-list"), 0, 0]);
    send("XdndPosition", [source, 0, x << 16 | y, CURRENT_TIME, atom("XdndActionCopy")]);
    let request = wait_for(
        || "the window to ask for the file".into(),
        || if let Event::SelectionRequest(request) = server.poll_for_event().unwrap()? { Some(request) } else { None },
    );
    let xproto::SelectionRequestEvent { time, requestor, selection, target: kind, property, .. } = request;
    let list = format!("file://{}\r\n", path.display());
    server.change_property8(PropMode::REPLACE, requestor, property, kind, list.as_bytes()).unwrap();
    let response_type = xproto::SELECTION_NOTIFY_EVENT;
    let answer =
        xproto::SelectionNotifyEvent { response_type, sequence: 0, time, requestor, selection, target: kind, property };
    server.send_event(false, requestor, EventMask::NO_EVENT, answer).unwrap();
    server.ungrab_pointer(CURRENT_TIME).unwrap();
    send("XdndDrop", [source, 0, CURRENT_TIME, 0, 0]);
}

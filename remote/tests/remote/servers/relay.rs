//! A relay in front of a server, which records what it passes on and can break a connection.

use std::io::{self, Read, Write};
use std::net::{Shutdown, TcpStream};
use std::sync::{Arc, Mutex};
use std::thread;

use url::Url;

use crate::mock::listen;

/// What happens to each connection, after so many bytes from the server.
#[derive(Clone, Copy)]
pub enum Fault {
    None,
    CutAfter(u64),
    StallAfter(u64),
}

pub struct Relay {
    /// The server's URL, by way of the relay.
    pub url: String,
    /// The clients' sockets.
    pub connections: Arc<Mutex<Vec<TcpStream>>>,
    /// All that the clients have sent.
    pub sent: Arc<Mutex<Vec<u8>>>,
}

pub fn relay(url: &str, fault: Fault) -> Relay {
    let address = format!("127.0.0.1:{}", Url::parse(url).unwrap().port().unwrap());
    let mut relay =
        Relay { url: address.clone(), connections: Arc::default(), sent: Arc::default() };
    let connections = relay.connections.clone();
    let sent = relay.sent.clone();
    let own_address = listen(move |client| {
        connections.lock().unwrap().push(client.try_clone().unwrap());
        let server = TcpStream::connect(&address).unwrap();
        thread::scope(|scope| {
            scope.spawn(|| {
                let mut buffer = [0; 4096];
                while let Ok(length @ 1..) = (&client).read(&mut buffer) {
                    sent.lock().unwrap().extend(&buffer[..length]);
                    _ = (&server).write_all(&buffer[..length]);
                }
                _ = server.shutdown(Shutdown::Both);
            });
            let bytes = match fault {
                Fault::None => u64::MAX,
                Fault::CutAfter(bytes) | Fault::StallAfter(bytes) => bytes,
            };
            _ = io::copy(&mut (&server).take(bytes), &mut &client);
            if !matches!(fault, Fault::StallAfter(_)) {
                _ = client.shutdown(Shutdown::Both);
            }
        });
    });
    relay.url = url.replace(&relay.url, &own_address);
    relay
}

impl Relay {
    pub fn connection_count(&self) -> usize {
        self.connections.lock().unwrap().len()
    }

    /// Cuts the connections so far, as a server does when it restarts.
    pub fn cut(&self) {
        self.connections.lock().unwrap().iter().for_each(|it| _ = it.shutdown(Shutdown::Both));
    }
}

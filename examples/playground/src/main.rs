//! All five puzzles in a browser: bring one, watch it solved, compare the algorithms, or play.
//!
//! The library beside this answers the page's requests, and `server` brings them over HTTP.

mod server;

use std::io::ErrorKind;
use std::net::Ipv4Addr;
use std::process::ExitCode;

use anyhow::{Context, Result, anyhow};
use clap::Parser;
use tokio::net::TcpListener;

/// Serves the Puzzlewright playground to this computer's browser.
#[derive(Parser)]
#[command(name = "playground", version)]
struct Cli {
    /// The port to listen on; 0 takes any free one
    #[arg(long, default_value_t = 7878)]
    port: u16,
    /// Print the address, and do not open a browser
    #[arg(long)]
    no_open: bool,
}

#[tokio::main(flavor = "current_thread")]
async fn main() -> ExitCode {
    common::cli::finish(serve(&Cli::parse()).await.map(|()| ExitCode::SUCCESS))
}

async fn serve(cli: &Cli) -> Result<()> {
    let listener = listen(cli.port).await?;
    let address = listener.local_addr()?;
    let url = format!("http://{address}/");
    common::cli::print(&format!(
        "The playground is at {url}\nPress Ctrl-C to stop it.\n"
    ));
    if !cli.no_open
        && let Err(error) = open::that_detached(&url)
    {
        eprintln!("No browser could be started ({error}), so open that address yourself.");
    }
    axum::serve(listener, server::router(address.port()))
        .await
        .context("the server failed")
}

async fn listen(port: u16) -> Result<TcpListener> {
    TcpListener::bind((Ipv4Addr::LOCALHOST, port))
        .await
        .map_err(|error| match error.kind() {
            ErrorKind::AddrInUse => anyhow!(
                "port {port} is in use: choose another with --port, or any free one with --port 0"
            ),
            _ => anyhow!("cannot listen on port {port}: {error}"),
        })
}

#[cfg(test)]
mod tests {
    use super::*;

    #[tokio::test]
    async fn it_listens_on_loopback_and_names_a_port_in_use() {
        let first = listen(0).await.unwrap();
        let address = first.local_addr().unwrap();
        assert!(address.ip().is_loopback());
        let error = listen(address.port()).await.unwrap_err().to_string();
        assert!(error.starts_with(&format!("port {} is in use", address.port())));
    }
}

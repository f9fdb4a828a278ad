//! The machine that is being measured on.

use std::env::consts::ARCH;
use std::hint::black_box;
use std::process::Command;
use std::time::Instant;

/// The CPU's name. Where the system does not tell it, this is just that of the architecture.
pub fn cpu() -> String {
    let name = if cfg!(target_os = "macos") {
        cpu_from_sysctl()
    } else if cfg!(windows) {
        std::env::var("PROCESSOR_IDENTIFIER").ok()
    } else {
        cpu_from_proc()
    };
    name.unwrap_or(ARCH.into())
}

fn cpu_from_sysctl() -> Option<String> {
    let output = Command::new("sysctl").args(["-n", "machdep.cpu.brand_string"]).output().ok()?;
    let name = String::from_utf8_lossy(&output.stdout).trim().to_owned();
    if name.is_empty() { None } else { Some(name) }
}

fn cpu_from_proc() -> Option<String> {
    let info = std::fs::read_to_string("/proc/cpuinfo").ok()?;
    let field = |name: &str| {
        let mut fields = info.lines().filter_map(|line| line.split_once(':'));
        fields.find(|(key, _)| key.trim() == name).map(|(_, value)| value.trim())
    };
    let mut name = field("model name").unwrap_or(ARCH).to_owned();
    // Virtual machines often give one name to CPUs of several generations.
    for detail in ["cpu family", "model", "CPU implementer", "CPU part"] {
        if let Some(value) = field(detail) {
            name += &format!(", {detail} {value}");
        }
    }
    Some(name)
}

/// The CPU time of this process so far, summed over its threads.
pub fn cpu_nanos() -> Option<u64> {
    #[cfg(unix)]
    {
        let time = rustix::time::clock_gettime(rustix::time::ClockId::ProcessCPUTime);
        std::time::Duration::try_from(time).ok().map(|time| time.as_nanos() as u64)
    }
    #[cfg(not(unix))]
    None
}

/// Keeps this process and its children where they are, so that two builds meet the same noise.
pub fn stay_on_one_cpu() {
    #[cfg(target_os = "linux")]
    {
        let mut cpus = rustix::thread::CpuSet::new();
        cpus.set(rustix::thread::sched_getcpu());
        // Where this is not allowed, the samples are only noisier.
        let _ = rustix::thread::sched_setaffinity(None, &cpus);
    }
}

/// Nanoseconds for a fixed piece of work that, like the solver, fills both the core and its
/// first-level cache. So it slows when the solver does for reasons outside it, such as a busy twin
/// hardware thread.
///
/// Saved baselines hold its times: it must never change.
#[inline(never)]
pub fn probe() -> u64 {
    #[repr(align(64))]
    struct Words([u32; 7 * 1024]);
    let mut words = Words([1; 7 * 1024]);
    black_box(&mut words);
    let once = |_| {
        let start = Instant::now();
        for _ in 0..100 {
            for word in &mut black_box(&mut words).0 {
                *word = (*word ^ 0x9e37_79b9).wrapping_add(0x7f4a_7c15);
            }
        }
        start.elapsed().as_nanos() as u64
    };
    // An interrupt spoils one of these, whereas a busy twin slows them all.
    (0..3).map(once).fold(u64::MAX, u64::min)
}

//! The machine that is being measured on.

use std::env::consts::ARCH;
use std::process::Command;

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

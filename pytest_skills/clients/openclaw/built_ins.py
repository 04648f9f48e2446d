"""The skills that come with OpenClaw."""

# Those that need nothing installed, with the length of each one's description.
ALWAYS_OFFERED = {
    "browser-automation": 159,
    "canvas": 102,
    "clawhub": 140,
    "control-ui": 170,
    "diagram-maker": 90,
    "healthcheck": 106,
    "meme-maker": 81,
    "node-connect": 161,
    "node-inspect-debugger": 85,
    "skill-creator": 108,
    "spike": 91,
    "taskflow": 118,
    "taskflow-inbox-triage": 118,
    "visualize": 114,
    "weather": 125,
}
BUILT_IN_NAMES = (
    *ALWAYS_OFFERED,
    *("1password", "apple-notes", "apple-reminders", "bear-notes", "blogwatcher", "blucli"),
    *("camsnap", "coding-agent", "eightctl", "gemini", "gh-issues", "gifgrep", "github", "gog"),
    *("goplaces", "himalaya", "mcporter", "model-usage", "nano-pdf", "notion", "obsidian"),
    *("openai-whisper", "openai-whisper-api", "openhue", "oracle", "ordercli", "peekaboo"),
    *("python-debugpy", "sag", "sherpa-onnx-tts", "songsee", "sonoscli", "spotify-player"),
    *("summarize", "things-mac", "tmux", "trello", "xurl"),
)

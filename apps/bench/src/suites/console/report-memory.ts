// Preloaded in the console's process. It answers each message with the peak resident size in kilobytes.
process.on('message', () => process.send?.(process.resourceUsage().maxRSS));
process.channel?.unref();

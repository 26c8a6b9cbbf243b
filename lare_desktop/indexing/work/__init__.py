"""The worker process, which reads, decodes and analyses, and its supervisor."""

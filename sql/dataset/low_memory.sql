-- Settings for low-memory mode, which trade some speed for a smaller process.
-- sqlfluff:templater:jinja:context:bytes:1000

-- Return freed memory to the operating system once it exceeds `bytes`.
set allocator_flush_threshold = '{{ bytes }}B';
set allocator_bulk_deallocation_flush_threshold = '{{ bytes }}B';

-- Each I/O thread would have its own heap.
set async_threads = 0;

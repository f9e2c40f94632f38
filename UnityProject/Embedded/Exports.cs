using System;
using System.Collections.Concurrent;
using System.Runtime.InteropServices;
using System.Text;
using System.Text.Json.Nodes;
using System.Threading;

namespace MarineAgents.Embedded
{
    /// <summary>
    /// The functions that Python calls. Each returns the length of its reply, negated for a failure, since an
    /// exception that left one of them would abort the process.
    /// </summary>
    public static unsafe class Exports
    {
        const byte BadInput = 1;
        const byte Defect = 2;

        static readonly ConcurrentDictionary<int, object> Held = new();
        static int lastHandle;

        [ThreadStatic]
        static byte[] reply;

        /// <summary>Answers a JSON request. Arrays are not in it: it names their addresses.</summary>
        public static int Call(IntPtr json, int length)
        {
            try
            {
                reply = Requests.Answer(new Request(JsonNode.Parse(new ReadOnlySpan<byte>((void*)json, length))));
                return reply.Length;
            }
            catch (Exception error)
            {
                return Fail(error);
            }
        }

        /// <summary>Steps the batch whose handle is given. It is apart from Call so that it allocates nothing.</summary>
        public static int Step(IntPtr handle, int length)
        {
            try
            {
                Find<Batch>(Handle(handle, length)).Step();
                return 0;
            }
            catch (Exception error)
            {
                return Fail(error);
            }
        }

        /// <summary>Copies out this thread's last reply.</summary>
        public static int Fetch(IntPtr buffer, int length)
        {
            bool copied = reply.AsSpan().TryCopyTo(new Span<byte>((void*)buffer, length));
            reply = null;
            return copied ? 0 : -1;
        }

        public static int Release(IntPtr handle, int length) => Held.TryRemove(Handle(handle, length), out _) ? 0 : -1;

        internal static int Hold(object value)
        {
            int handle = Interlocked.Increment(ref lastHandle);
            Held[handle] = value;
            return handle;
        }

        internal static T Find<T>(int handle) =>
            Held.TryGetValue(handle, out object value) ? (T)value : throw new ArgumentException("These worlds are closed.");

        static int Handle(IntPtr bytes, int length) => MemoryMarshal.Read<int>(new ReadOnlySpan<byte>((void*)bytes, length));

        static int Fail(Exception error)
        {
            bool badInput = error.GetType() == typeof(ArgumentException) || error is FormatException;
            reply = [badInput ? BadInput : Defect, .. Encoding.UTF8.GetBytes(badInput ? error.Message : error.ToString())];
            return -reply.Length;
        }
    }
}

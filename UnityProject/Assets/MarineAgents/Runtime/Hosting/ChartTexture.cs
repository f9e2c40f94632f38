using System;
using UnityEngine;

namespace MarineAgents.Runtime
{
    /// <summary>A chart as a texture. It is made at first use, because the Inspector creates sensors at every repaint.</summary>
    sealed class ChartTexture : IDisposable
    {
        Texture2D texture;
        byte[] bottomUp;

        /// <summary>Fills the copy in main memory, which needs no graphics. Call Apply on it before drawing it.</summary>
        public Texture2D Load(byte[] chart, int pixels)
        {
            if (texture == null)
            {
                texture = new Texture2D(pixels, pixels, TextureFormat.RGB24, false) { filterMode = FilterMode.Point };
                bottomUp = new byte[chart.Length];
            }

            // A chart's rows run from the top, and a texture's from the bottom.
            int rowBytes = pixels * WorldSpec.ChartChannels;
            for (int row = 0; row < pixels; row++)
            {
                Array.Copy(chart, row * rowBytes, bottomUp, (pixels - 1 - row) * rowBytes, rowBytes);
            }

            texture.LoadRawTextureData(bottomUp);
            return texture;
        }

        public void Dispose()
        {
            if (texture != null)
            {
                UnityEngine.Object.Destroy(texture);
                texture = null;
            }
        }
    }
}

"""Events as small shaded balls, in OpenGL."""

from functools import cache

from OpenGL import GL
from OpenGL.GL import shaders
from pyqtgraph.opengl import GLScatterPlotItem
from PySide6.QtGui import QOpenGLContext

_VERTEX = """
uniform mat4 u_mvp;
attribute vec4 a_position;
attribute vec4 a_color;
attribute float a_size;
varying vec4 v_color;
varying float v_size;
void main() {
    gl_Position = u_mvp * a_position;
    gl_PointSize = a_size + 1.0;
    v_color = a_color;
    v_size = a_size + 1.0;
}
"""
_FRAGMENT = """
varying vec4 v_color;
varying float v_size;
void main() {
    vec2 xy = 2.0 * gl_PointCoord - 1.0;
    float cover = min((1.0 - length(xy)) * v_size * 0.5, 1.0);
    if (cover < 0.15) discard;
    vec2 from_light = xy + 0.3;
    gl_FragColor = vec4(v_color.rgb * (1.0 + v_color.a * (0.14 - 0.42 * dot(from_light, from_light))), cover);
}
"""


class Balls(GLScatterPlotItem):
    """A colour's fourth number is not opacity, but how strongly the ball is shaded."""

    @staticmethod
    @cache
    def getShaderProgram() -> shaders.ShaderProgram:
        """One program serves every view, because the application shares its contexts."""
        embedded = QOpenGLContext.currentContext().isOpenGLES()
        version = "#version 100\nprecision highp float;\n" if embedded else "#version 120\n"
        program = shaders.compileProgram(
            shaders.compileShader(version + _VERTEX, GL.GL_VERTEX_SHADER),
            shaders.compileShader(version + _FRAGMENT, GL.GL_FRAGMENT_SHADER),
        )
        for location, name in enumerate(("a_position", "a_color", "a_size")):
            GL.glBindAttribLocation(program, location, name)
        GL.glLinkProgram(program)
        return program
